#pragma once

#include "core/debugger/probe.h"

namespace waywright {

/// Evaluates probes in a run. `awareness` and `last_known_position` depend on the past, and an NPC keeps them
/// only as its behavior asks, so each probe that uses one has a memory of its own, kept from tick 0.
/// It is a plain value, to be copied along with its simulation.
class Observers {
public:
    /// Before the first step. A probe that needs no memory takes no room or time.
    void add(const Probe& probe, EntityId actor);
    /// Whether it can evaluate all that `other` can.
    [[nodiscard]] bool covers(const Observers& other) const;

    /// Runs the next tick, exactly as it would run unobserved.
    void step(World& world, Happenings* happenings = nullptr);

    /// Whether the probe has been added, or need not be. The next three require it.
    [[nodiscard]] bool canEvaluate(const Probe& probe, EntityId actor) const;
    [[nodiscard]] Value valueOf(const Probe& probe, EntityId actor, const World& world) const;
    [[nodiscard]] Reading readingOf(const Probe& probe, EntityId actor, const World& world) const;
    /// That reading's margin, which is quicker to get.
    [[nodiscard]] double marginOf(const Probe& probe, EntityId actor, const World& world) const;

private:
    /// What one call of either sense remembers.
    struct CallMemory {
        int node = 0;
        std::vector<Sighting> sightings;                ///< For each entity that the call can be about.
        std::vector<std::optional<glm::dvec3>> npcsOwn; ///< Where the NPC itself last had each of them.
    };
    struct Observer {
        Probe probe;
        std::vector<CallMemory> calls;

        /// Brings each call up to date and gives all their sightings. Meters move only if `isTick`.
        std::vector<Sighting> perceive(const SenseContext& context, bool isTick);
    };

    [[nodiscard]] SensePreview previewFor(const Probe& probe, EntityId actor, const World& world) const;

    std::map<EntityId, std::map<std::string, Observer>> m_observers; ///< By actor, then by expression.
};

} // namespace waywright
