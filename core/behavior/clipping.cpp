#include "core/behavior/clipping.h"

#include "core/base/problem.h"
#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <glm/common.hpp>

namespace waywright {
namespace {

std::set<std::string> namesMentionedIn(const State& root, const std::vector<Argument>& definitions)
{
    std::set<std::string> names;
    const std::function<void(const Phrase&)> addNames = [&](const Phrase& phrase) {
        for (const Token& token : tokenize(phrase.text)) {
            const Argument* definition = findNamed(definitions, token.text);
            if (names.emplace(token.text).second && definition != nullptr)
                addNames(definition->value);
        }
    };
    forEachState(root, [&](const State& state, const std::string&) {
        forEachExpression(state, addNames);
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

/// Of a state that is one of `paths` or lies inside one. A target that is a path then counts from the
/// top of the clipping, and one that leads out of it starts with two slashes.
void clipTargets(State& state, const std::string& path, const std::vector<std::string>& paths,
                 bool keepsOutgoing)
{
    const std::string group = parentPath(paths.front());
    const auto isClipped = [&](const std::string& target) {
        return std::ranges::any_of(
            paths, [&](const std::string& each) { return !each.empty() && isWithin(target, each); });
    };
    const auto leadsOut = [&](const Phrase& to) {
        return !keepsOutgoing && to.text != previousTarget && !isClipped(pathOfTarget(path, to.text));
    };
    std::erase_if(state.transitions, [&](const Transition& transition) { return leadsOut(transition.to); });
    if (leadsOut(state.next))
        removeTransition(state, Subject::nextEdge);
    forEachTarget(state, [&](std::string& written) {
        const std::string target = pathOfTarget(path, written);
        if (written != previousTarget && isClipped(target) && written.find('/') != std::string::npos)
            written = group.empty() ? "/" + target : target.substr(group.size());
        else if (written != previousTarget && !isClipped(target))
            written = "//" + target;
    });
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
        forEachState(
            states.back(),
            [&](State& each, const std::string& at) { clipTargets(each, at, paths, keepsOutgoing); }, path);
        for (const auto& [key, place] : behavior.layout) {
            if (isWithin(key, path))
                clipping.layout[state->name + key.substr(path.size())] = place;
        }
    }
    clipping.global.initial.text = states.empty() ? "" : states.front().name;
    const std::set<std::string> mentioned = namesMentionedIn(clipping.global, behavior.definitions);
    const auto isMentioned = [&](const auto& declared) { return mentioned.contains(declared.name); };
    std::ranges::copy_if(behavior.variables, std::back_inserter(clipping.variables), isMentioned);
    std::ranges::copy_if(behavior.definitions, std::back_inserter(clipping.definitions), isMentioned);
    return clipping;
}

std::vector<std::string> pasteStates(Behavior& behavior, const std::string& parent, Behavior clipping,
                                     const glm::ivec2& at)
{
    const std::vector<std::string> present = namesOf(findState(behavior.global, parent)->states);
    glm::ivec2 corner(std::numeric_limits<int>::max());
    for (const std::string& name : namesOf(clipping.global.states)) {
        if (const auto place = clipping.layout.find(name); place != clipping.layout.end())
            corner = glm::min(corner, place->second.at);
        std::vector<std::string> taken = namesOf(clipping.global.states);
        taken.insert(taken.end(), present.begin(), present.end());
        if (std::ranges::count(present, name) > 0)
            renameState(clipping, name, unusedName(name, taken));
    }
    forEachState(clipping.global, [&](State& state, const std::string& path) {
        forEachTarget(state, [&](std::string& written) {
            if (written.starts_with('/'))
                written = spellingOfTarget(childPath(parent, path),
                                           written.starts_with("//") ? written.substr(2)
                                                                     : childPath(parent, written.substr(1)));
        });
    });
    std::vector<std::string> paths;
    for (const State& state : clipping.global.states) {
        paths.push_back(addState(behavior, parent, state));
        for (const auto& [key, place] : clipping.layout) {
            if (!isWithin(key, state.name))
                continue;
            NodeLook& look = behavior.layout[childPath(parent, key)] = place;
            look.at += key == state.name ? at - corner : glm::ivec2(0);
        }
    }
    const auto addMissing = [&](auto& declared, const auto& brought) {
        std::ranges::copy_if(brought, std::back_inserter(declared), [&](const auto& each) {
            return findNamed(behavior.variables, each.name) == nullptr &&
                   findNamed(behavior.definitions, each.name) == nullptr;
        });
    };
    addMissing(behavior.variables, clipping.variables);
    addMissing(behavior.definitions, clipping.definitions);
    return paths;
}

} // namespace waywright
