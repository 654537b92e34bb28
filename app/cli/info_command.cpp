#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/formats/structure_format.h"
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

Report describeLevel(const Opened& opened)
{
    const Level& level = *opened.project.findLevel(opened.level);
    return level.planet ? describePlanet(level) : describeVoxels(level);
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
