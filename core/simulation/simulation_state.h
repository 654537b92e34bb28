#pragma once

#include "core/base/random.h"
#include "core/behavior/machine.h"
#include "core/simulation/scenery.h"
#include "core/simulation/side/side_motion.h"
#include "core/simulation/trail.h"
#include "core/simulation/walker.h"

#include <array>

namespace waywright {

struct TapeBeat;

/// Where an actor has been told to go.
struct MoveOrder {
    static constexpr int nobodys = -1;

    int state = nobodys; ///< The state that gave it; it ends when that state is left.
    glm::dvec3 goal{0};
    EntityId quarry = nobody; ///< If set, the goal follows this entity.
    double within = 0;
    double pace = 1;
    std::optional<glm::dvec3> plannedGoal; ///< What the present path, or failure, was for.
    std::int64_t plannedAt = 0;
    bool hasFartherToGo = false; ///< Reaching the goal is not the end of the errand.
    bool hasWaited = false;
    std::int64_t givenAt = 0; ///< In a crowd, the older order goes first.
};

/// How an actor is faring among other bodies.
struct Jostle {
    int ticksWaited = 0;
    bool isSteppingAside = false;
    std::int64_t standsUntil = 0; ///< After stepping aside, so that the other can pass.
    /// The cells along which it has had room made. Nobody who gives way to it walks into them meanwhile.
    std::vector<glm::dvec3> claim;
    std::int64_t claimsUntil = 0;

    bool operator==(const Jostle&) const = default;
};

/// An order of an NPC's own that waits until it has been where the designer sent it.
struct DeferredOrder {
    int state = 0;
    Value place;
    double pace = 1;
    double within = 0;
};

struct Sighting {
    using Meter = std::array<double, 4>; ///< Range, field of view, rise and decay.

    EntityId entity = nobody;
    std::optional<glm::dvec3> position; ///< Where it was last seen or heard.
    double awareness = 0;
    Meter meter{}; ///< As `awareness` was last asked.
};

/// The numbers that `follow_route` keeps.
constexpr int routeMemorySize = 4;

struct Actor {
    Walker walker;
    std::optional<SideMotion> side; ///< Only in a side view.
    MoveOrder order;
    Jostle jostle;
    std::optional<Machine> machine;
    std::shared_ptr<const TapeBeat> beat; ///< In a game's recording, its machine's latest.
    std::vector<Sighting> sightings;
    double health = 100; ///< Unless its behavior has a variable of that name.

    double nextAttackAt = 0; ///< Kept here, so that leaving a state and coming back does not end a cooldown.

    std::array<double, routeMemorySize> routeMemory{}; ///< For an actor with no behavior.

    // Under the designer's hand.
    bool wasSent = false;
    bool sneaks = false;
    std::optional<glm::dvec3> steering;
    std::optional<DeferredOrder> deferred;

    // Only for the debugger: nothing in a run depends on these, and the hash leaves them out.
    int ticksHeldUp = 0;
    Trail trail;
};

/// Everything that changes during a run. It is a plain value, so a copy is a snapshot.
struct SimulationState {
    std::int64_t tick = 0;
    Random random;
    std::vector<Actor> actors;
    std::shared_ptr<const Scenery> scenery;
    std::vector<bool> isDoorWantedOpen;
    std::vector<Structure> waitingBuildings; ///< Until nobody stands in them.
    int structureChanges = 0;

    [[nodiscard]] std::uint64_t hash() const;
};

} // namespace waywright
