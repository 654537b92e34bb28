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
    for (auto& transition : state.transitions)
        visit(transition.when);
}

} // namespace waywright
