#include "app/cli/planet_options.h"
#include "core/base/text.h"
#include "core/voxel/mesher.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Report describeLevel(const Opened& opened)
{
    const Level& level = *opened.project.findLevel(opened.level);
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

Report describePlanet(const std::shared_ptr<const Planet>& planet)
{
    return {fmt::format("A planet\n  faces        {}\n  land masses  {}\n", planet->globe().faceCount(),
                        planet->landMassCount()),
            {{"kind", "planet"},
             {"faces", planet->globe().faceCount()},
             {"land_masses", planet->landMassCount()}}};
}

} // namespace

Command addInfoCommand(CLI::App& app)
{
    auto options = std::make_shared<LevelOptions>();
    CLI::App* parser = app.add_subcommand("info", "Describe a level");
    options->addTo(*parser);
    return {parser, [options] {
                return options->importing.isPlanet ? openPlanet(*options).map(describePlanet)
                                                   : options->open().map(describeLevel);
            }};
}

} // namespace waywright
