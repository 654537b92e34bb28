#pragma once

#include "core/simulation/loaded_level.h"
#include "core/worlds/kind/level_kind.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

/// In the order of `runtime::Level::Kind`.
std::span<const LevelKind* const> levelKinds();
const LevelKind& kindOf(const Level& level);

/// Searches between random points of one region at a time, with every door open, and checks each path against
/// the ground. Gives nothing if it is cancelled.
std::optional<AuditReport> auditLevel(const Level& level, const ProjectSettings& settings, const Agent& agent,
                                      const AuditOptions& options, NavigatorCache& navigators,
                                      Progress* progress = nullptr);

/// With a role for each of the level's spawns. Fails with the first error in the level or in a behavior that
/// it uses.
Result<std::shared_ptr<const LoadedLevel>> loadLevel(const Project& project, const std::string& levelName,
                                                     NavigatorCache& navigators,
                                                     Progress* progress = nullptr);

/// Gives a world that has no roles those of its level.
Result<void> addRolesOfLevel(LoadedLevel& loaded, const Project& project, NavigatorCache& navigators,
                             Progress* progress = nullptr);

} // namespace waywright
