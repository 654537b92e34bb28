#pragma once

#include "core/simulation/loaded_level.h"

namespace waywright {

/// The one place where a run chooses by the kind of level.
const LevelRules& rulesOf(const Level& level);

/// With a role for each of the level's spawns. Fails with the first error in the level or in a behavior that
/// it uses.
Result<std::shared_ptr<const LoadedLevel>> loadLevel(const Project& project, const std::string& levelName,
                                                     NavigatorCache& navigators,
                                                     Progress* progress = nullptr);

/// Gives a world that has no roles those of its level.
Result<void> addRolesOfLevel(LoadedLevel& loaded, const Project& project, NavigatorCache& navigators,
                             Progress* progress = nullptr);

} // namespace waywright
