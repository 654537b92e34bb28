#include "core/project/navmesh/navmesh_export.h"

#include "core/base/text.h"
#include "core/project/navmesh/detour_areas.h"
#include "core/project/navmesh/detour_file.h"
#include "core/project/navmesh/nav_file.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/voxel/voxel_navigation.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// Any name may be an agent's, and some disks do not tell capitals from small letters.
std::string asPartOfFileName(std::string_view name)
{
    constexpr std::size_t longest = 60;
    std::string part = lowerCased(name.substr(0, longest));
    std::ranges::replace_if(
        part, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '_');
    return part;
}

std::set<std::string> agentsUsedIn(const Level& level)
{
    std::set<std::string> agents{level.agent};
    for (const Spawn& spawn : level.spawns)
        agents.insert(level.agentOf(spawn));
    return agents;
}

/// Gives their entry in `navmeshes`. `stem` is their path without an extension.
Data addFilesOfMesh(FileChanges& changes, const GameMesh& mesh, const std::string& stem,
                    const Progress* progress)
{
    Data entry = Data::map();
    const auto addFile = [&](const char* key, std::string_view extension, std::string bytes) {
        const std::string relative = stem + std::string(extension);
        changes.written[relative] = std::move(bytes);
        entry.add(key, Data::ofText(relative));
    };
    addFile("file", navExtension, encodeNavFile(mesh));
    auto detour = encodeDetourFile(mesh, progress);
    if (!detour)
        return entry.add("warning", Data::ofText("no file for Detour: " + detour.error().message));
    addFile("detour", detourExtension, std::move(detour->bytes));
    Data costs = Data::flowList();
    for (const double cost : detour->areaCosts)
        costs.append(Data::ofNumber(cost));
    entry.add("area_costs", std::move(costs));
    Data doors = Data::map();
    for (std::size_t door = 0; door < mesh.doors.size(); ++door) {
        Data& polygons = doors.add(mesh.doors[door].name, Data::flowList()).children.back();
        for (const std::uint32_t reference : detour->doors[door])
            polygons.append(Data::ofNumber(reference));
    }
    entry.addUnlessEmpty("doors", std::move(doors));
    if (!detour->hasExactCosts)
        entry.add("warning", Data::ofText(fmt::format("Detour has only {} areas, so near costs share one",
                                                      DetourAreas::most)));
    return entry;
}

} // namespace

Result<Data> addNavmeshFiles(FileChanges& changes, const Project& project, Progress* progress,
                             std::vector<Error>* warnings)
{
    Data navmeshes = Data::map();
    std::vector<std::string> stems;
    for (const auto& [name, level] : project.levels) {
        // These files have one way up and no gaits, which fits only voxels.
        if (!level->hasVoxels())
            continue;
        NavigatorCache cache;
        Data entries = Data::map();
        for (const std::string& agentName : agentsUsedIn(*level)) {
            const auto agent = project.settings.findAgent(agentName);
            if (!agent)
                return failure(level->origin, agent.error().message);
            if (agent->gait.flies)
                continue;
            const FloodedMesh flooded = meshFor(*level, *agent, cache, progress);
            const auto mesh = flooded.mesh ? gameMeshOf(flooded, *level, progress) : std::nullopt;
            if (!mesh)
                return failure({}, "cancelled");
            stems.push_back(unusedName(asPartOfFileName(name) + "-" + asPartOfFileName(agentName), stems));
            Data entry = addFilesOfMesh(changes, *mesh, std::string(navmeshFolder) + stems.back(), progress);
            if (progress != nullptr && progress->cancelled())
                return failure({}, "cancelled");
            if (const Data* warning = entry.find("warning"); warning != nullptr && warnings != nullptr)
                warnings->push_back({level->origin, fmt::format("the navmesh of '{}' for the agent '{}': {}",
                                                                name, agentName, warning->text)});
            entries.add(agentName, std::move(entry));
        }
        navmeshes.add(name, std::move(entries));
    }
    return navmeshes;
}

} // namespace waywright
