#pragma once

#include "core/behavior/event.h"

#include <array>
#include <limits>
#include <span>
#include <vector>

namespace waywright {

struct ParameterSpec {
    /// A `Place` takes an entity or a position. An action takes the kinds from `Text` on as plain
    /// words, with no quotes, unless the word is the name of a text variable.
    enum class Kind {
        Number,
        Boolean,
        Position,
        Entity,
        Place,
        Text,
        Route,
        Event,
        Choice,
        Query,
        PlaceName,
        Tag
    };

    static constexpr std::array<std::string_view, 12> kindNames{"number", "boolean", "position",   "entity",
                                                                "place",  "text",    "route",      "event",
                                                                "choice", "query",   "place_name", "tag"};

    std::string name;
    Kind kind = Kind::Number;
    std::string summary;
    std::optional<std::string> fallback; ///< Used when it is left out; without one it is required.
    std::string unit;
    double lowest = -std::numeric_limits<double>::infinity();
    double highest = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices;
    std::string perceptionKey;  ///< What a behavior's `perception` gives for this comes before the fallback.
    bool takesNamesake = false; ///< So does a variable of its name and kind.

    [[nodiscard]] bool takesWords() const { return kind >= Kind::Text; }
    [[nodiscard]] bool accepts(Type type) const;
    [[nodiscard]] std::string_view describeKind() const;
    bool operator==(const ParameterSpec&) const = default;
};

constexpr std::size_t mostParameters = 8;

struct ActionSpec {
    std::string name;
    std::string summary;
    std::vector<ParameterSpec> parameters;
    int memory = 0; ///< Numbers that it keeps: zero when its state starts fresh, kept when it resumes.
    bool raisesEvent = false; ///< And so takes `data`.

    bool operator==(const ActionSpec&) const = default;
};

struct SenseSpec {
    /// Whether it stays the same while the world stands still, depends on what the NPC is doing, or is drawn
    /// anew.
    enum Steadiness { Steady, Fleeting, Random };
    std::string name;
    std::string summary;
    Type result = Type::Number;
    std::vector<ParameterSpec> parameters;
    Steadiness steadiness = Steady;
    double lowest = -std::numeric_limits<double>::infinity();

    /// A query tests its filters in this order. All candidates share the search of a `SharedSearch`.
    enum class Effort : std::uint8_t { Slight, Rays, SharedSearch, OwnSearch, Query } effort = Effort::Slight;

    /// What it gives all NPCs on every tick, if the host knows that. It is then never asked.
    std::optional<double> fixedAnswer;

    /// Whether its name means it without brackets too.
    [[nodiscard]] bool standsAlone() const;
};

/// The actions and senses that a host offers. Each is known by its place in the list.
struct Vocabulary {
    std::vector<ActionSpec> actions;
    std::vector<SenseSpec> senses;
    std::map<std::string, Type, std::less<>> eventData; ///< All that `event.NAME` can read.
    std::vector<std::string> queries;                   ///< Empty if they are not known.
};

/// How an action stands after a call. Only a step of a list heeds it.
enum class ActionStatus : std::uint8_t { Succeeded, Running, Failed };

struct ActionRequest {
    int action = 0;
    int state = 0; ///< The state that runs it.
    std::span<const Value> arguments;
    std::span<double> memory;
    std::span<const Datum> data;
    bool isStep = false;
};

} // namespace waywright
