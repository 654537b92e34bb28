#pragma once

#include "core/formats/recordings/recording.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

/// The world that replays a recording in `project`. If a game made it, its level has a spawn for each who was
/// ever there, and no other.
Result<std::shared_ptr<const LoadedLevel>> loadLevelFor(const Recording& recording, const Project& project,
                                                        const std::string& level, NavigatorCache& navigators,
                                                        Progress* progress = nullptr);

/// `loaded`, which replays an earlier log of the same part of a game's recording, with all who have come
/// since.
Result<std::shared_ptr<const LoadedLevel>> grownFor(const Recording& recording, LoadedLevel loaded,
                                                    NavigatorCache& navigators);

/// The inputs with which the editor makes a game's run by itself, from the level's start; or why none do.
Result<Inputs> inputsOfGame(const Recording& recording, const LoadedLevel& loaded);

} // namespace waywright
