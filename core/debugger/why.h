#pragma once

#include "core/debugger/reading.h"
#include "core/simulation/world.h"

namespace waywright {

/// Why one transition fired on one tick, or why not.
struct Verdict {
    TransitionTest::Outcome outcome = TransitionTest::Outcome::Inactive;
    std::string sentence; ///< Such as "flee needs health < 25; health was 34".
    std::string cause;    ///< The end of the sentence, without what the transition needs.
    double miss = 0;      ///< Orders the ticks on which it did not fire. Infinite where it could not have.
    std::vector<SightLine> lines;
    std::optional<double> score; ///< Of an option that was weighed.
    EntityId sender = nobody;    ///< Who last raised the event that it lacks,
    std::int64_t raisedAt = 0;   ///< and when.

    /// What the sentence says, part by part; those that failed come first. An option has none.
    std::vector<ConditionPart> parts;

    [[nodiscard]] bool isActiveOption() const
    {
        return score && outcome == TransitionTest::Outcome::AlreadyThere;
    }
};

/// How far a state had got with its steps, or all the scores of its choice.
struct StateNote {
    enum class Kind : std::uint8_t { Steps, FailedStep, Choice };
    static constexpr std::array<std::string_view, 3> kindNames{"steps", "failed_step", "choice"};

    int state = 0;
    Kind kind = Kind::Steps;
    std::string sentence;
};

/// One NPC's choice on one tick.
struct Decision {
    std::int64_t tick = 0;
    std::string state;             ///< The innermost active ones, before any transition.
    std::vector<Verdict> verdicts; ///< One for each transition of its program.
    std::vector<StateNote> notes;
};

/// Runs the next tick, and explains what `npc`, which must have a behavior, decided on it.
Decision stepAndExplain(World& world, EntityId npc);

/// Of a machine that is about to test its transitions.
Decision explainDecision(const SenseContext& context);
/// The same with only outcomes and misses, which is many times quicker.
std::vector<Verdict> weighDecision(const SenseContext& context);

} // namespace waywright
