#include "core/worlds/worlds.h"

#include "core/worlds/level_checks.h"
#include "core/worlds/planet/planet_kind.h"
#include "core/worlds/side/side_kind.h"
#include "core/worlds/voxel/voxel_kind.h"

#include <thread>

namespace waywright {

std::span<const LevelKind* const> levelKinds()
{
    // The one place where the core lists them.
    static const std::array kinds{&voxelKind(), &planetKind(), &sideViewKind()};
    return kinds;
}

const LevelKind& kindOf(const Level& level)
{
    const auto found = std::ranges::find_if(
        levelKinds(), [&](const LevelKind* kind) { return kind->blankGround().isOfKindOf(level.ground); });
    assert(found != levelKinds().end());
    return **found;
}

std::optional<AuditReport> auditLevel(const Level& level, const ProjectSettings& settings, const Agent& agent,
                                      const AuditOptions& options, NavigatorCache& navigators,
                                      Progress* progress)
{
    const LevelKind& kind = kindOf(level);
    const auto stranded = findStranded(level, settings, [&](const Agent& walker) {
        return kind.roamingOf(level, walker, navigators, progress);
    });
    auto report = stranded ? kind.audit(level, agent, options, navigators, progress) : std::nullopt;
    if (report)
        report->stranded.insert(report->stranded.begin(), stranded->begin(), stranded->end());
    return report;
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
    auto loaded = std::make_shared<LoadedLevel>(loadWithoutRoles(level, kindOf(*level).rules(), project));
    loaded->threads =
        std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, LoadedLevel::mostThreads);
    return addRolesOfLevel(*loaded, project, navigators, progress).map([&] {
        return std::shared_ptr<const LoadedLevel>(loaded);
    });
}

} // namespace waywright
