#include "core/behavior/behavior_edits.h"

#include "core/base/problem.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <cmath>

namespace waywright {
namespace {

/// Before the state at `from` comes to be at `to`: rewrites each target that would then lead elsewhere.
void followMove(Behavior& behavior, const std::string& from, const std::string& to)
{
    forEachState(behavior.global, [&](State& state, const std::string& path) {
        const std::string source = pathAfterMove(path, from, to);
        forEachTarget(state, [&](std::string& written) {
            const std::string target = pathAfterMove(pathOfTarget(path, written), from, to);
            if (written != previousTarget && pathOfTarget(source, written) != target)
                written = spellingOfTarget(source, target);
        });
    });
}

void copyLayout(Layout& layout, const std::string& from, const std::string& to)
{
    for (const auto& [path, position] : Layout(layout)) {
        if (isWithin(path, from))
            layout[to + path.substr(from.size())] = position;
    }
    for (auto& [path, look] : layout) {
        for (const auto& [target, edge] : std::exchange(look.edges, {}))
            look.edges[pathAfterMove(target, from, to)] = edge;
    }
}

void eraseLayout(Layout& layout, const std::string& path)
{
    std::erase_if(layout, [&](const auto& entry) { return isWithin(entry.first, path); });
}

void detachState(Behavior& behavior, const std::string& path)
{
    State& group = *findState(behavior.global, parentPath(path));
    eraseNamed(group.states, lastNameOf(path));
    if (group.initial.text == lastNameOf(path))
        group.initial.text = group.states.empty() ? "" : group.states.front().name;
    eraseLayout(behavior.layout, path);
}

} // namespace

std::string addState(Behavior& behavior, const std::string& parent, State state)
{
    State& group = *findState(behavior.global, parent);
    state.name = unusedName(state.name, namesOf(group.states));
    if (group.states.empty() && group.usesInitial())
        group.initial.text = state.name;
    if (group.selection != Selection::Initial && state.score.empty())
        state.score.text = "1";
    group.states.push_back(std::move(state));
    return childPath(parent, group.states.back().name);
}

void placeNewState(Behavior& behavior, const std::string& path, const glm::ivec2& at)
{
    behavior.layout[path].at = at;
    std::vector<State>& siblings = findState(behavior.global, parentPath(path))->states;
    const auto distanceOf = [&](const State& sibling) {
        const auto place = behavior.layout.find(childPath(parentPath(path), sibling.name));
        const glm::dvec2 way =
            place == behavior.layout.end() ? glm::dvec2(HUGE_VAL) : glm::dvec2(place->second.at - at);
        return way.x * way.x + way.y * way.y;
    };
    const auto added = siblings.end() - 1;
    const auto nearest = std::ranges::min_element(siblings.begin(), added, {}, distanceOf);
    if (nearest != added && distanceOf(*nearest) < HUGE_VAL)
        std::rotate(nearest + 1, added, siblings.end());
}

void removeState(Behavior& behavior, const std::string& path)
{
    forEachState(behavior.global, [&](State& state, const std::string& source) {
        const auto leadsThere = [&](const Phrase& to) {
            return isWithin(pathOfTarget(source, to.text), path);
        };
        std::erase_if(state.transitions, [&](const Transition& edge) { return leadsThere(edge.to); });
        if (leadsThere(state.next))
            removeTransition(state, Subject::nextEdge);
    });
    detachState(behavior, path);
}

void renameState(Behavior& behavior, const std::string& path, const std::string& name)
{
    const std::string old = lastNameOf(path);
    if (old == name)
        return;
    copyLayout(behavior.layout, path, childPath(parentPath(path), name));
    eraseLayout(behavior.layout, path);
    followMove(behavior, path, childPath(parentPath(path), name));
    if (State* state = findState(behavior.global, path))
        state->name = name;
    if (State* group = findState(behavior.global, parentPath(path));
        group != nullptr && group->initial.text == old)
        group->initial.text = name;
}

void setSubstateRule(State& state, bool isParallel, Selection selection)
{
    state.isParallel = isParallel;
    state.selection = selection;
    if (!state.usesInitial())
        state.initial = {};
    else if (state.initial.empty() && !state.states.empty())
        state.initial.text = state.states.front().name;
    if (std::ranges::any_of(state.states, [](const State& option) { return !option.score.empty(); }))
        return;
    for (State& option : state.states)
        option.score.text = selection != Selection::Initial ? "1" : "";
}

void removeTransition(State& source, int index)
{
    if (index == Subject::nextEdge) {
        source.next = {};
        source.resume = false;
    } else {
        source.transitions.erase(source.transitions.begin() + index);
    }
}

void renameVariable(Behavior& behavior, const std::string& from, const std::string& to)
{
    if (Variable* variable = findNamed(behavior.variables, from))
        variable->name = to;
    if (Argument* definition = findNamed(behavior.definitions, from))
        definition->name = to;
    const auto rename = [&](Phrase& phrase) {
        phrase.text = replaceNames(phrase.text, [&](std::string_view name) {
            return name == from ? std::optional(to) : std::nullopt;
        });
    };
    forEachDeclaredExpression(behavior, rename);
    forEachState(behavior.global, [&](State& state, const std::string&) {
        forEachExpression(state, rename);
        forEachActionList(state, [&](std::string_view, Actions& actions) {
            for (Action& action : actions) {
                if (Argument* target = action.name == setAction ? findNamed(action.arguments, from) : nullptr)
                    target->name = to;
            }
        });
    });
}

std::string moveState(Behavior& behavior, const std::string& path, const std::string& parent)
{
    followMove(
        behavior, path,
        childPath(parent, unusedName(lastNameOf(path), namesOf(findState(behavior.global, parent)->states))));
    const State state = *findState(behavior.global, path);
    std::string moved = addState(behavior, parent, state);
    // In a choice, a score that it never had would take the NPC there unasked.
    findState(behavior.global, moved)->score = state.score;
    copyLayout(behavior.layout, path, moved);
    detachState(behavior, path);
    return moved;
}

} // namespace waywright
