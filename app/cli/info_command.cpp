#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/formats/levels/structure_format.h"
#include "core/navigation/planet/planet.h"
#include "core/voxel/mesher.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Report describeVoxels(const Level& level)
{
    const VoxelMap& voxels = level.voxels;
    const glm::ivec3 size = voxels.bounds().size();
    const glm::ivec3 lowest = voxels.bounds().min;
    const std::size_t quads = countQuads(voxels);
    return {fmt::format("{}: a voxel level\n"
                        "  size          {} x {} x {}, from {}\n"
                        "  solid voxels  {}, in {} and {} bytes of memory\n"
                        "  quads         {}\n"
                        "  holds         {}, {}, {}\n",
                        level.name, size.x, size.y, size.z, formatPoint(lowest), voxels.solidCount(),
                        counted(voxels.chunks().size(), "chunk"), voxels.bytesInMemory(), quads,
                        counted(level.materials.size(), "material"), counted(level.spawns.size(), "spawn"),
                        counted(level.routes.size(), "route")),
            {{"name", level.name},
             {"kind", "voxel"},
             {"solid_voxels", voxels.solidCount()},
             {"size", {size.x, size.y, size.z}},
             {"min", {lowest.x, lowest.y, lowest.z}},
             {"quads", quads},
             {"voxel_bytes", voxels.bytesInMemory()},
             {"chunks", voxels.chunks().size()},
             {"materials", level.materials.size()},
             {"spawns", level.spawns.size()},
             {"routes", level.routes.size()}}};
}

Report describePlanet(const Level& level)
{
    const Planet& planet = *level.planet;
    Json json{{"name", level.name},
              {"kind", "planet"},
              {"faces", planet.globe().faceCount()},
              {"vertices", planet.globe().vertices().size()},
              {"land_masses", planet.landMassCount()},
              {"sea_level", planet.seaLevel()},
              {"lowest", planet.lowest()},
              {"highest", planet.highest()}};
    std::vector<std::string> contents;
    const auto addCount = [&](std::string_view key, std::size_t count, std::string_view noun) {
        json[std::string(key)] = count;
        contents.push_back(counted(count, noun));
    };
    for (std::size_t kind = 0; kind < structureListNames.size(); ++kind)
        addCount(structureListNames[kind],
                 std::ranges::count(level.structures, static_cast<Structure::Kind>(kind), &Structure::kind),
                 Structure::kindNames[kind]);
    addCount("spawns", level.spawns.size(), "spawn");
    addCount("routes", level.routes.size(), "route");
    return {fmt::format("{}: a planet\n"
                        "  faces        {}\n"
                        "  land masses  {}\n"
                        "  sea level    {}, with the ground from {} to {}\n"
                        "  holds        {}\n",
                        level.name, planet.globe().faceCount(), planet.landMassCount(),
                        formatNumber(planet.seaLevel()), formatRounded(planet.lowest(), 4),
                        formatRounded(planet.highest(), 4), joined(contents, ", ")),
            json};
}

Report describeSideView(const Level& level)
{
    FlatSegment box = level.shapes.empty() ? FlatSegment() : level.shapes.front().bounds();
    std::array<std::size_t, SideShape::kindNames.size()> counts{};
    std::size_t vertices = 0;
    for (const SideShape& shape : level.shapes) {
        box = {glm::min(box.from, shape.bounds().from), glm::max(box.to, shape.bounds().to)};
        ++counts[static_cast<std::size_t>(shape.kind)];
        for (const Ring& ring : shape.rings)
            vertices += ring.size();
    }
    const glm::dvec2 size = box.to - box.from;
    Json json{{"name", level.name},   {"kind", "platform"},       {"polygons", level.shapes.size()},
              {"vertices", vertices}, {"size", jsonOfFlat(size)}, {"min", jsonOfFlat(box.from)}};
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        json[fmt::format("{}s", SideShape::kindNames[kind])] = counts[kind];
        kinds.push_back(counted(counts[kind], SideShape::kindNames[kind]));
    }
    json["spawns"] = level.spawns.size();
    json["routes"] = level.routes.size();
    return {fmt::format("{}: a side view\n"
                        "  size      {} x {}, from {}, {}\n"
                        "  polygons  {}: {}\n"
                        "  vertices  {}\n"
                        "  holds     {}, {}\n",
                        level.name, formatRounded(size.x), formatRounded(size.y), formatRounded(box.from.x),
                        formatRounded(box.from.y), level.shapes.size(), joined(kinds, ", "), vertices,
                        counted(level.spawns.size(), "spawn"), counted(level.routes.size(), "route")),
            json};
}

Report describeLevel(const Opened& opened)
{
    const Level& level = *opened.project.findLevel(opened.level);
    if (level.planet)
        return describePlanet(level);
    Report report = level.isSideView ? describeSideView(level) : describeVoxels(level);
    addImportNotes(opened.importNotes, report);
    return report;
}

} // namespace

Command addInfoCommand(CLI::App& app)
{
    auto options = std::make_shared<LevelOptions>();
    CLI::App* parser = app.add_subcommand("info", "Describe a level");
    options->addTo(*parser);
    return {parser, [options] { return options->open().map(describeLevel); }};
}

} // namespace waywright
