#include "core/worlds/worlds.h"

#include "core/level/level_checks.h"
#include "core/worlds/planet/planet_rules.h"
#include "core/worlds/side/side_rules.h"
#include "core/worlds/voxel/voxel_rules.h"

namespace waywright {

const LevelRules& rulesOf(const Level& level)
{
    return level.planet ? planetRules() : level.isSideView ? sideRules() : voxelRules();
}

Result<void> addRolesOfLevel(LoadedLevel& loaded, const Project& project, NavigatorCache& navigators,
                             Progress* progress)
{
    assert(loaded.roles.empty());
    for (const Spawn& spawn : loaded.level->spawns) {
        if (const auto id = addRole(loaded, {loaded.level, &spawn}, project, navigators, progress); !id)
            return failure(id.error());
        loaded.roles.back().isOfLevel = true;
    }
    return {};
}

Result<std::shared_ptr<const LoadedLevel>> loadLevel(const Project& project, const std::string& levelName,
                                                     NavigatorCache& navigators, Progress* progress)
{
    const std::shared_ptr<const Level>& level = project.levels.at(levelName);
    Problems problems;
    checkLevel(*level, project, problems);
    if (const Problem* problem = firstError(problems))
        return failure(problem->error);
    auto loaded = std::make_shared<LoadedLevel>(loadWithoutRoles(level, rulesOf(*level), project.settings));
    return addRolesOfLevel(*loaded, project, navigators, progress).map([&] {
        return std::shared_ptr<const LoadedLevel>(loaded);
    });
}

} // namespace waywright
