#pragma once

#include "core/debugger/event_trail.h"
#include "core/debugger/why.h"

namespace waywright {

/// When each of an NPC's transitions fired, and when it came closest without firing. It also keeps what no
/// one tick shows: where its events went, and why its steps failed.
class Approaches {
public:
    struct Approach {
        std::vector<std::int64_t> firings;
        std::int64_t closestTick = 0; ///< 0 if it never stood a chance.
        Verdict closest{.miss = std::numeric_limits<double>::infinity()};
        std::int64_t lastActiveTick = 0; ///< Of an option that was the choice already.
        bool hasVaried = false;          ///< Or else it missed by the same on every tick.

        /// The firing nearest to `tick`, or else the closest miss; 0 if there is neither.
        [[nodiscard]] std::int64_t bestTickNear(std::int64_t tick) const;

        /// Such as "It came closest at tick 412: health was 26".
        [[nodiscard]] std::string describeNear(std::int64_t tick) const;
    };

    /// `start` is at tick 0, and `happenings` are those of that tick.
    Approaches(const World& start, EntityId npc, const Happenings& happenings = {})
        : m_npc(npc), m_approaches(start.loaded().roles[npc].program->transitions.size()),
          m_trail(start.loaded(), npc)
    {
        m_trail.note(happenings, start, start.state().actors[npc].walker.position());
    }

    /// Runs the next tick, and takes note of it.
    void follow(World& world);

    [[nodiscard]] const Approach& of(int transition) const { return m_approaches[transition]; }

    /// Adds the past to a decision of a tick that it has followed.
    [[nodiscard]] Decision withBackstory(Decision decision, const LoadedLevel& loaded) const;

private:
    void note(const SenseContext& context);

    EntityId m_npc;
    std::vector<Approach> m_approaches;
    EventTrail m_trail;
    std::vector<std::pair<std::int64_t, FailedStep>> m_failedSteps;
    Happenings m_latest;
};

} // namespace waywright
