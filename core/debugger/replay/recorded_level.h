#pragma once

#include "core/formats/recordings/recording.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

/// The world that replays a recording in `project`. If a game made it, its level has a spawn for each who was
/// ever there, and no other.
Result<std::shared_ptr<const LoadedLevel>> loadLevelFor(const Recording& recording, const Project& project,
                                                        const std::string& level, NavigatorCache& navigators,
                                                        Progress* progress = nullptr);

/// The inputs with which the editor makes a game's run by itself, from the level's start; or why none do.
Result<Inputs> inputsOfGame(const Recording& recording, const LoadedLevel& loaded);

} // namespace waywright
