#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// One link in the answer to "why is it not moving?".
struct Wait {
    EntityId actor = nobody;
    std::string sentence; ///< Such as "Ann waits for Bob".
};

/// Whom it waits for, makes way for, or is stopped by; or nobody.
EntityId awaitedBy(const Actor& actor);

/// Such as "holds the place bench", or whom it waits behind. Empty if it has asked for no place.
std::string describeOccupancy(const LoadedLevel& loaded, const WorldState& state, EntityId id);

/// The actor, whom it waits for, whom that one waits for, and so on. Empty for one who is getting on.
std::vector<Wait> whyNotMoving(const LoadedLevel& loaded, const WorldState& state, EntityId id);

} // namespace waywright
