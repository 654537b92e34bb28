#pragma once

#include "core/debugger/scenarios/judged_run.h"

namespace waywright {

/// What a search steers toward: that every expectation holds, that one fails, or only what is new.
enum class Aim : std::uint8_t { Pass, Fail, Roam };
constexpr std::array<std::string_view, 2> aimNames{"pass", "fail"};

/// What the player may do, beside standing. In a side view, walking is all of its keys.
struct MoveSet {
    static constexpr std::array<std::string_view, 4> names{"walk", "sneak", "throw", "attack"};

    bool walks = true;
    bool sneaks = true;
    bool throws = true;
    bool attacks = true;

    /// In the order of `names`.
    static constexpr std::array members{&MoveSet::walks, &MoveSet::sneaks, &MoveSet::throws,
                                        &MoveSet::attacks};
};

/// Something that a search looks out for. Two with the same kind, owner and index are the same.
struct Clue {
    enum class Kind : std::uint8_t { Outcome, Failure, Transition, LongStay };

    Kind kind = Kind::Outcome;
    int owner = 0; ///< With `index`, as the lookout numbers them.
    int index = 0;
    EntityId actor = nobody;
    int entered = 0; ///< The state to which a transition led.

    bool operator==(const Clue& other) const { return std::is_eq(*this <=> other); }
    std::strong_ordering operator<=>(const Clue& other) const
    {
        return std::tie(kind, owner, index) <=> std::tie(other.kind, other.owner, other.index);
    }
};

/// Adds the clues of the tick that has just run. Any thread may call it.
using Lookout = std::function<void(const JudgedRun&, const Happenings&, std::vector<Clue>&)>;

/// The question that a search is put.
struct Quest {
    JudgedRun start;
    Aim aim = Aim::Pass;
    MoveSet moves;
    Lookout lookout;
    bool wantsAll = false; ///< Or else the search ends at its first find.

    /// Whether nothing more can come of a run.
    [[nodiscard]] bool isOver(const JudgedRun& run) const
    {
        return run.tick() >= run.lastTick() || (aim != Aim::Roam && (run.hasFailed() || run.hasPassed()));
    }
};

/// The inputs that lead to a clue, without the scenario's own.
struct Play {
    Inputs inputs;
    std::int64_t tick = 0;
    Clue clue;
};

} // namespace waywright
