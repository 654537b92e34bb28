#pragma once

#include "core/behavior/behavior.h"
#include "core/level/input.h"

namespace waywright {

struct Level;
struct Spawn;

/// In place of a team: all who have a behavior.
constexpr std::string_view everyNpc = "npcs";

/// What an NPC or a team must do, or not do, in a stretch of a scenario.
struct Expectation {
    enum class Kind : std::uint8_t {
        Enters,
        NeverEnters,
        Reaches,
        Always,
        NeverSeenBy,
        Eventually,
        Leaves,
        NeverStuck,
        NeverFlickers,
        NeverTrapped
    };
    static constexpr std::array<std::string_view, 10> kindNames{
        "enters",     "never_enters", "reaches",     "always",         "never_seen_by",
        "eventually", "leaves",       "never_stuck", "never_flickers", "never_trapped"};

    static constexpr double usualPatience = 5;

    /// Of whom it must hold: one NPC, at least one of a team, or each of a team.
    enum class Who : std::uint8_t { Npc, Any, All };
    static constexpr std::array<std::string_view, 3> whoNames{"npc", "any", "all"};

    std::string npc; ///< Or the team.
    Kind kind = Kind::Enters;
    Phrase what;                  ///< A state's path, a zone, a condition, or a team or an NPC that looks.
    double after = 0;             ///< The stretch begins this many seconds from the start of the run,
    std::optional<double> within; ///< and ends at this many, or else with the run.
    Origin origin;
    Who who = Who::Npc;
    double patience =
        usualPatience; ///< The seconds for which it may stay in a state, be stuck or be trapped.

    /// Whether something must happen, and not merely be avoided.
    [[nodiscard]] bool isAwaited() const
    {
        return kind == Kind::Enters || kind == Kind::Reaches || kind == Kind::Eventually;
    }
    [[nodiscard]] bool namesState() const { return kind <= Kind::NeverEnters || kind == Kind::Leaves; }
    [[nodiscard]] bool hasCondition() const { return kind == Kind::Always || kind == Kind::Eventually; }
    [[nodiscard]] bool namesNothing() const { return kind >= Kind::NeverStuck; }
    [[nodiscard]] bool hasPatience() const { return kind >= Kind::Leaves && kind != Kind::NeverFlickers; }

    bool operator==(const Expectation&) const = default;
};

/// A run that is kept as a test.
struct Scenario {
    static constexpr int mostSeeds = 100000;
    static constexpr double longest = 1e6;

    std::string name;
    std::string note;
    Phrase level;
    std::uint64_t seed = 1;
    int seeds = 1; ///< How many runs, with seeds from `seed` up.
    double seconds = 10;
    Inputs inputs;
    std::vector<Expectation> expectations;
    Origin origin;

    bool operator==(const Scenario&) const = default;
};

/// The spawns that an expectation is about.
std::vector<const Spawn*> spawnsUnder(const Expectation& expectation, const Level& level);

/// Those whom `never_seen_by` names: a team, or else one NPC, or `everyNpc`.
std::vector<const Spawn*> watchersIn(const Expectation& expectation, const Level& level);

/// Such as "Aldric enters combat within 10 s".
std::string describe(const Expectation& expectation);

} // namespace waywright
