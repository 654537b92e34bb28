#include "core/behavior/behavior_edits.h"

#include "core/base/problem.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <cmath>

namespace waywright {
namespace {

/// Visits the states whose transitions can lead to a substate of `group`.
template <typename Visit>
void forEachSourceInto(State& group, bool isTopLevel, Visit visit)
{
    if (isTopLevel)
        visit(group);
    for (State& sibling : group.states)
        visit(sibling);
}

void copyLayout(Layout& layout, const std::string& from, const std::string& to)
{
    for (const auto& [path, position] : Layout(layout)) {
        if (isWithin(path, from))
            layout[to + path.substr(from.size())] = position;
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
    if (group.states.empty())
        group.initial.text = state.name;
    group.states.push_back(std::move(state));
    return childPath(parent, group.states.back().name);
}

void placeNewState(Behavior& behavior, const std::string& path, const glm::ivec2& at)
{
    behavior.layout[path] = at;
    std::vector<State>& siblings = findState(behavior.global, parentPath(path))->states;
    const auto distanceOf = [&](const State& sibling) {
        const auto place = behavior.layout.find(childPath(parentPath(path), sibling.name));
        const glm::dvec2 way =
            place == behavior.layout.end() ? glm::dvec2(HUGE_VAL) : glm::dvec2(place->second - at);
        return way.x * way.x + way.y * way.y;
    };
    const auto added = siblings.end() - 1;
    const auto nearest = std::ranges::min_element(siblings.begin(), added, {}, distanceOf);
    if (nearest != added && distanceOf(*nearest) < HUGE_VAL)
        std::rotate(nearest + 1, added, siblings.end());
}

void removeState(Behavior& behavior, const std::string& path)
{
    const std::string name = lastNameOf(path);
    forEachSourceInto(
        *findState(behavior.global, parentPath(path)), parentPath(path).empty(), [&](State& source) {
            std::erase_if(source.transitions, [&](const Transition& edge) { return edge.to.text == name; });
            if (source.next.text == name)
                removeTransition(source, Subject::nextEdge);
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
    State* group = findState(behavior.global, parentPath(path));
    if (group == nullptr)
        return;
    const auto rename = [&](std::string& text) { text = text == old ? name : text; };
    rename(group->initial.text);
    forEachSourceInto(*group, parentPath(path).empty(), [&](State& source) {
        rename(source.name);
        rename(source.next.text);
        for (Transition& edge : source.transitions)
            rename(edge.to.text);
    });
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
    const auto renamed = [&](std::string_view name) {
        return name == from ? std::optional(to) : std::nullopt;
    };
    forEachState(behavior.global, [&](State& state, const std::string&) {
        forEachExpression(state, [&](Phrase& phrase) { phrase.text = replaceNames(phrase.text, renamed); });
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
    std::string moved = addState(behavior, parent, *findState(behavior.global, path));
    copyLayout(behavior.layout, path, moved);
    detachState(behavior, path);
    return moved;
}

} // namespace waywright
