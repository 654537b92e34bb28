#pragma once

#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// Moves and turns one actor for one tick. It reads the others only through `bodies`, so all can step at
/// once.
void takeStep(const LoadedLevel& loaded, const Bodies& bodies, EntityId id, Actor& actor, std::int64_t tick);

/// Null on a level with no zones.
inline Sweep* sweepOf(const LoadedLevel& loaded, Actor& actor)
{
    return loaded.zones.empty() ? nullptr : &actor.sweep;
}

/// Ends the path that an actor's feet are on, as when it has come to its end.
void finishActivePath(Actor& actor);

} // namespace waywright
