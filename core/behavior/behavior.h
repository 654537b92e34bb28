#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/behavior/layout.h"
#include "core/behavior/value.h"

#include <glm/vec2.hpp>

#include <array>
#include <map>
#include <memory>
#include <set>

namespace waywright {

/// An expression or a name, as written.
struct Phrase {
    std::string text;
    Origin origin;

    [[nodiscard]] bool empty() const { return text.empty(); }
    bool operator==(const Phrase&) const = default;
};

struct Argument {
    std::string name; ///< Empty in the short form `wait: 2`, where it is the first parameter.
    Phrase value;

    bool operator==(const Argument&) const = default;
};

/// The one action that the machine runs itself. Its arguments are variables.
constexpr std::string_view setAction = "set";

/// An argument whose name starts so is part of the data of the event that its action raises.
constexpr std::string_view dataPrefix = "data.";

struct Action {
    std::string name;
    std::vector<Argument> arguments;
    Origin origin;

    bool operator==(const Action&) const = default;
};

using Actions = std::vector<Action>;

/// The target that goes back to the state left last.
constexpr std::string_view previousTarget = "previous";

struct Transition {
    static constexpr double longestTime = 1e6;

    std::string name; ///< Lets an heir override it; without one, its target serves.
    Phrase to;
    Phrase when;
    std::string event;
    double holdFor = 0;  ///< Seconds that `when` must have held.
    double cooldown = 0; ///< Seconds that it rests after it fires.
    double delay = 0;    ///< Seconds from its event.
    bool resume = false;
    bool removed = false; ///< Takes away the inherited transition that it matches.
    Origin origin;

    bool operator==(const Transition&) const = default;
};

/// How a state picks its substate.
enum class Selection : std::uint8_t { Initial, Best, Random };
constexpr std::array<std::string_view, 3> selectionNames{"initial", "best", "random"};

struct State {
    static constexpr double usualMargin = 0.05;
    static constexpr double usualLeastTime = 0.5;

    std::string name;
    std::string note;
    Phrase use;
    std::vector<Argument> with; ///< The parameters of the library state in `use`.
    Actions enter;
    Actions execute;
    Actions steps;
    Actions exit;
    Phrase score; ///< For a parent that selects.
    Phrase criteria;
    Phrase next;
    bool resume = false; ///< For `next`.
    bool isFinal = false;
    bool removed = false; ///< Takes away the inherited state of this name.
    std::vector<Transition> transitions;
    bool isParallel = false;
    Selection selection = Selection::Initial;
    std::optional<double> margin;    ///< By which another score must beat that of the active substate.
    std::optional<double> leastTime; ///< Seconds for which a choice stands.
    Phrase initial;
    std::vector<State> states;
    std::set<std::string, std::less<>>
        cleared; ///< Keys written as empty or false, to override what is inherited.
    Data properties;
    Origin origin;

    [[nodiscard]] bool hasRegions() const { return isParallel && !states.empty(); }
    [[nodiscard]] bool chooses() const { return selection != Selection::Initial && !states.empty(); }
    [[nodiscard]] bool usesInitial() const { return !isParallel && selection == Selection::Initial; }
    [[nodiscard]] bool canFinish() const { return !criteria.empty() || !steps.empty() || hasRegions(); }

    bool operator==(const State&) const = default;
};

struct Variable {
    std::string name;
    Literal value;
    Origin origin;

    bool operator==(const Variable&) const = default;
};

constexpr std::array<std::string_view, 5> perceptionKeys{"range", "field_of_view", "rise", "decay",
                                                         "hearing"};

struct Behavior {
    std::string name;
    Phrase extends;
    std::vector<Variable> variables;
    std::vector<Argument> perception;  ///< The defaults of the senses' parameters, by `perceptionKeys`.
    std::vector<Argument> definitions; ///< Named expressions.
    State global; ///< The root: its `states` are the top-level ones, and its `initial` is the behavior's.
    Data properties;
    Layout layout;

    bool operator==(const Behavior&) const = default;
};

/// A state in the project's `states/` folder.
struct LibraryState {
    std::vector<Argument> parameters; ///< With their defaults.
    State state;

    bool operator==(const LibraryState&) const = default;
};

template <typename T>
using SharedByName = std::map<std::string, std::shared_ptr<const T>, std::less<>>;

struct BehaviorLibrary {
    SharedByName<Behavior> behaviors;
    SharedByName<LibraryState> states;

    bool operator==(const BehaviorLibrary&) const = default;
};

/// Visits the action lists of a state, each with its key.
template <typename AnyState, typename Visit>
void forEachActionList(AnyState& state, Visit visit)
{
    visit("enter", state.enter);
    visit("execute", state.execute);
    visit("steps", state.steps);
    visit("exit", state.exit);
}

/// Visits the members that an heir overrides whole, each as a key and a pointer to member.
template <typename Visit>
void forEachOverridable(Visit visit)
{
    visit("note", &State::note);
    visit("enter", &State::enter);
    visit("execute", &State::execute);
    visit("steps", &State::steps);
    visit("exit", &State::exit);
    visit("score", &State::score);
    visit("criteria", &State::criteria);
    visit("next", &State::next);
    visit("resume", &State::resume);
    visit("final", &State::isFinal);
    visit("parallel", &State::isParallel);
    visit("select", &State::selection);
    visit("margin", &State::margin);
    visit("min_time", &State::leastTime);
    visit("initial", &State::initial);
    visit("properties", &State::properties);
}

/// Visits the members that a library state supplies, in the same way.
template <typename Visit>
void forEachSharedMember(Visit visit)
{
    visit("enter", &State::enter);
    visit("execute", &State::execute);
    visit("steps", &State::steps);
    visit("exit", &State::exit);
    visit("criteria", &State::criteria);
    visit("parallel", &State::isParallel);
    visit("select", &State::selection);
    visit("margin", &State::margin);
    visit("min_time", &State::leastTime);
    visit("initial", &State::initial);
    visit("states", &State::states);
}

} // namespace waywright
