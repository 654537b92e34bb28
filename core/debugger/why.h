#pragma once

#include "core/debugger/evidence.h"
#include "core/simulation/world.h"

namespace waywright {

/// Why one transition fired on one tick, or why not.
struct Verdict {
    TransitionTest::Outcome outcome = TransitionTest::Outcome::Inactive;
    std::string sentence; ///< Such as "flee needs health < 25; health was 34".
    std::string cause;    ///< The end of the sentence, without what the transition needs.
    double miss = 0;      ///< Orders the ticks on which it did not fire. Infinite where it could not have.
    std::vector<SightLine> lines;
};

/// One NPC's choice on one tick.
struct Decision {
    std::int64_t tick = 0;
    int state = 0;                 ///< The innermost active one, before any transition.
    std::vector<Verdict> verdicts; ///< One for each transition of its program.
};

/// Runs the next tick, and explains what `npc`, which must have a behavior, decided on it.
Decision stepAndExplain(World& world, EntityId npc);

/// When each of an NPC's transitions fired, and when it came closest without firing.
class Approaches {
public:
    struct Approach {
        std::vector<std::int64_t> firings;
        std::int64_t closestTick = 0; ///< 0 if it never stood a chance.
        Verdict closest{.miss = std::numeric_limits<double>::infinity()};
        bool hasVaried = false; ///< Or else it missed by the same on every tick.

        /// The firing nearest to `tick`, or else the closest miss; 0 if there is neither.
        [[nodiscard]] std::int64_t bestTickNear(std::int64_t tick) const;

        /// Such as "It came closest at tick 412: health was 26".
        [[nodiscard]] std::string describeNear(std::int64_t tick) const;
    };

    Approaches(const LoadedLevel& loaded, EntityId npc)
        : m_npc(npc), m_approaches(loaded.roles[npc].program->transitions.size())
    {
    }

    /// Runs the next tick, and takes note of it.
    void follow(World& world);

    [[nodiscard]] const Approach& of(int transition) const { return m_approaches[transition]; }

private:
    EntityId m_npc;
    std::vector<Approach> m_approaches;
};

} // namespace waywright
