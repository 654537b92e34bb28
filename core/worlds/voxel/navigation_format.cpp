#include "core/worlds/voxel/navigation_format.h"

#include "core/storage/fields/value_format.h"
#include "core/storage/fields/variable_format.h"

namespace waywright {
namespace {

glm::dvec3 readVoxelPlace(const Field& field)
{
    return readPointWithin(field, {}, VoxelMap::limits.min.x, VoxelMap::limits.max.x);
}

NavLink readLink(const Field& entry)
{
    entry.allowKeys({"kind", "from", "to", "two_way", "cost", "agents", "properties"});
    const auto placedKinds =
        std::span(NavLink::kindNames).first(static_cast<std::size_t>(NavLink::Kind::Ledge));
    NavLink link{.name = entry.key(),
                 .kind = static_cast<NavLink::Kind>(entry.required("kind").choice(placedKinds)),
                 .from = readVoxelPlace(entry.required("from")),
                 .to = readVoxelPlace(entry.required("to")),
                 .isTwoWay = entry["two_way"].boolean(true),
                 .properties = readProperties(entry),
                 .origin = entry.keyOrigin()};
    if (!entry["cost"].isEmpty())
        link.cost = entry["cost"].number(0, 0, NavLink::highestCost);
    for (const Field& agent : entry["agents"].items())
        link.agents.push_back(agent.text());
    return link;
}

} // namespace

std::vector<NavLink> readLinks(const Field& map)
{
    std::vector<NavLink> links;
    for (const Field& entry : map.entries())
        links.push_back(readLink(entry));
    return links;
}

Data writeLinks(const std::vector<NavLink>& links)
{
    Data map = Data::map();
    for (const NavLink& link : links) {
        Data entry = Data::map();
        entry.add("kind", Data::ofText(std::string(NavLink::kindNames[static_cast<std::size_t>(link.kind)])))
            .add("from", dataOfPoint(link.from))
            .add("to", dataOfPoint(link.to));
        if (!link.isTwoWay)
            entry.add("two_way", Data::ofBoolean(false));
        if (link.cost)
            entry.add("cost", Data::ofNumber(*link.cost));
        map.add(link.name, entry.addUnlessEmpty("agents", dataOfTexts(link.agents))
                               .addUnlessEmpty("properties", link.properties));
    }
    return map;
}

std::vector<Seed> readSeeds(const Field& map)
{
    std::vector<Seed> seeds;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"at"});
        seeds.push_back({entry.key(), readVoxelPlace(entry.required("at")), entry.keyOrigin()});
    }
    return seeds;
}

Data writeSeeds(const std::vector<Seed>& seeds)
{
    Data map = Data::map();
    for (const Seed& seed : seeds)
        map.add(seed.name, Data::map().add("at", dataOfPoint(seed.at)));
    return map;
}

MeshSettings readMeshSettings(const Field& map)
{
    map.allowKeys({"fill", "tolerance"});
    MeshSettings settings;
    if (!map["fill"].isEmpty())
        settings.fill = static_cast<MeshSettings::Fill>(map["fill"].choice(MeshSettings::fillNames));
    settings.tolerance = map["tolerance"].number(settings.tolerance, 0, MeshSettings::highestTolerance);
    return settings;
}

Data writeMeshSettings(const MeshSettings& settings)
{
    const MeshSettings usual;
    Data map = Data::map();
    if (settings.fill != usual.fill)
        map.add("fill",
                Data::ofText(std::string(MeshSettings::fillNames[static_cast<std::size_t>(settings.fill)])));
    if (settings.tolerance != usual.tolerance)
        map.add("tolerance", Data::ofNumber(settings.tolerance));
    return map;
}

} // namespace waywright
