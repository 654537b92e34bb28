#pragma once

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/behavior.h"

namespace waywright {

// A path names a state from the top, as in `combat/chase`. The empty path is the global state.

std::string childPath(std::string_view parent, std::string_view name);
std::string parentPath(std::string_view path);
std::string lastNameOf(std::string_view path);

/// Whether `path` is `ancestor` or lies inside it.
bool isWithin(std::string_view path, std::string_view ancestor);

/// Where a path leads once the state at `from` is at `to`.
std::string pathAfterMove(const std::string& path, std::string_view from, const std::string& to);

/// The path that a transition of `source` means by `written`. For `previous` it ends in that word.
std::string pathOfTarget(std::string_view source, std::string_view written);

/// How a transition of `source` writes the state at `path`: a sibling by its name, any other from the top.
std::string spellingOfTarget(std::string_view source, std::string_view path);

/// The same with no word of the states round both, as in `../b/c`.
std::string relativeSpellingOf(std::string_view source, std::string_view path);

/// Why `name` cannot name a state, or nothing.
std::optional<std::string> faultInStateName(std::string_view name);

template <typename AnyState>
AnyState* findState(AnyState& global, std::string_view path)
{
    AnyState* state = &global;
    if (path.empty())
        return state;
    for (const std::string_view name : splitAt(path, '/'))
        state = state != nullptr ? findNamed(state->states, name) : nullptr;
    return state;
}

/// Visits `state` and all inside it, parents first, each with its path.
template <typename AnyState, typename Visit>
void forEachState(AnyState& state, Visit&& visit, const std::string& path = {})
{
    visit(state, path);
    for (auto& child : state.states)
        forEachState(child, visit, childPath(path, child.name));
}

/// Visits every expression and action argument of one state.
template <typename AnyState, typename Visit>
void forEachExpression(AnyState& state, Visit visit)
{
    forEachActionList(state, [&](std::string_view, auto& actions) {
        for (auto& action : actions) {
            for (auto& argument : action.arguments)
                visit(argument.value);
        }
    });
    for (auto& argument : state.with)
        visit(argument.value);
    visit(state.criteria);
    visit(state.score);
    for (auto& transition : state.transitions)
        visit(transition.when);
}

/// Visits the expressions of a behavior that belong to no state.
template <typename AnyBehavior, typename Visit>
void forEachDeclaredExpression(AnyBehavior& behavior, Visit visit)
{
    for (auto* list : {&behavior.perception, &behavior.definitions}) {
        for (auto& entry : *list)
            visit(entry.value);
    }
}

/// Visits where each of a state's transitions goes, and its `next`.
template <typename AnyState, typename Visit>
void forEachTarget(AnyState& state, Visit visit)
{
    for (auto& transition : state.transitions) {
        if (!transition.to.empty())
            visit(transition.to.text);
    }
    if (!state.next.empty())
        visit(state.next.text);
}

} // namespace waywright
