#include "core/behavior/clipping.h"

#include "core/base/problem.h"
#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <glm/common.hpp>

namespace waywright {
namespace {

std::set<std::string> namesMentionedIn(const State& root)
{
    std::set<std::string> names;
    forEachState(root, [&](const State& state, const std::string&) {
        forEachExpression(state, [&](const Phrase& phrase) {
            for (const Token& token : tokenize(phrase.text))
                names.emplace(token.text);
        });
        forEachActionList(state, [&](std::string_view, const Actions& actions) {
            for (const Action& action : actions) {
                for (const Argument& argument :
                     action.name == setAction ? action.arguments : std::vector<Argument>())
                    names.insert(argument.name);
            }
        });
    });
    return names;
}

} // namespace

Behavior clipStates(const Behavior& behavior, const std::vector<std::string>& paths, bool keepsOutgoing)
{
    Behavior clipping{.name = behavior.name};
    std::vector<State>& states = clipping.global.states;
    for (const std::string& path : paths) {
        const State* state = path.empty() ? nullptr : findState(behavior.global, path);
        if (state == nullptr)
            continue;
        states.push_back(*state);
        for (const auto& [key, place] : behavior.layout) {
            if (isWithin(key, path))
                clipping.layout[state->name + key.substr(path.size())] = place;
        }
    }
    const auto leadsOut = [&](const Phrase& target) {
        return !keepsOutgoing && target.text != previousTarget && findNamed(states, target.text) == nullptr;
    };
    for (State& state : states) {
        std::erase_if(state.transitions,
                      [&](const Transition& transition) { return leadsOut(transition.to); });
        if (leadsOut(state.next))
            removeTransition(state, Subject::nextEdge);
    }
    clipping.global.initial.text = states.empty() ? "" : states.front().name;
    const std::set<std::string> mentioned = namesMentionedIn(clipping.global);
    std::ranges::copy_if(behavior.variables, std::back_inserter(clipping.variables),
                         [&](const Variable& variable) { return mentioned.contains(variable.name); });
    return clipping;
}

std::vector<std::string> pasteStates(Behavior& behavior, const std::string& parent, Behavior clipping,
                                     const glm::ivec2& at)
{
    const std::vector<std::string> present = namesOf(findState(behavior.global, parent)->states);
    glm::ivec2 corner(std::numeric_limits<int>::max());
    for (const std::string& name : namesOf(clipping.global.states)) {
        if (const auto place = clipping.layout.find(name); place != clipping.layout.end())
            corner = glm::min(corner, place->second);
        std::vector<std::string> taken = namesOf(clipping.global.states);
        taken.insert(taken.end(), present.begin(), present.end());
        if (std::ranges::count(present, name) > 0)
            renameState(clipping, name, unusedName(name, taken));
    }
    std::vector<std::string> paths;
    for (const State& state : clipping.global.states) {
        paths.push_back(addState(behavior, parent, state));
        for (const auto& [key, place] : clipping.layout) {
            if (isWithin(key, state.name))
                behavior.layout[childPath(parent, key)] = key == state.name ? place - corner + at : place;
        }
    }
    for (const Variable& variable : clipping.variables) {
        if (findNamed(behavior.variables, variable.name) == nullptr)
            behavior.variables.push_back(variable);
    }
    return paths;
}

} // namespace waywright
