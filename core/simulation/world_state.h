#pragma once

#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/level/input.h"
#include "core/simulation/actor.h"
#include "core/simulation/scenery.h"
#include "core/simulation/team_knowledge.h"

namespace waywright {

/// Counts up whenever a rule or the layout of a body changes. Hashes and saved bodies of another count mean
/// nothing.
constexpr int simulationRevision = 7;

/// An input that a game has given, for the next tick.
struct QueuedInput {
    EntityId actor = nobody; ///< Nobody for a door or a structure.
    Input input;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(actor);
        archive(input);
    }
};

/// Everything that changes during a run. It is a plain value, so a copy is a snapshot.
struct WorldState {
    std::int64_t tick = 0;
    Random random;
    std::vector<Actor> actors;
    EntityId player = nobody;
    std::shared_ptr<const Scenery> scenery;
    std::vector<bool> isDoorWantedOpen;
    std::vector<Structure> waitingStructures; ///< Until nobody stands in them.
    std::vector<QueuedInput> queuedInputs;
    TeamKnowledge teams;
    bool hasDepartures = false; ///< Others may still refer to an actor that has been despawned.
    std::size_t searchWork = 0; ///< The nodes that this tick's searches have expanded.

    /// Thousands of actors do not fit the cache, so a pass that moves them loads each a little ahead of its
    /// turn.
    [[gnu::always_inline]] void prefetchBodyOf(EntityId id) const
    {
        if (id < std::ssize(actors))
            prefetchBetween(&actors[id], &actors[id].order.plannedGoal);
    }

    [[nodiscard]] bool isPresent(EntityId id) const
    {
        return id >= 0 && id < std::ssize(actors) && actors[id].isPresent;
    }

    /// Whoever refers to an absent actor refers to nobody from now on.
    void forgetAbsent();

    /// The same, and it closes the gaps. Gives the former id of each actor. The order stays, so no run can
    /// tell.
    std::vector<EntityId> removeAbsent();

    /// The same with or without those gaps.
    [[nodiscard]] std::uint64_t hash() const;
};

} // namespace waywright
