#include "core/behavior/overrides.h"

#include "core/base/named.h"
#include "core/behavior/inheritance.h"
#include "core/behavior/state_path.h"

namespace waywright {
namespace {

Transition removalOf(const Transition& transition)
{
    return {.name = transition.name, .to = transition.to, .removed = true};
}

std::vector<Transition> transitionOverrides(const std::vector<Transition>& own,
                                            const std::vector<Transition>& inherited,
                                            const std::vector<Transition>& wanted, const std::string& source)
{
    const auto works = [&](const std::vector<Transition>& tried) {
        return overlaidTransitions(inherited, tried, source) == wanted;
    };
    if (works(own))
        return own;

    std::vector<Transition> changed;
    for (const Transition& transition : inherited) {
        const auto sameEdge = [&](const Transition& other) {
            return removalOf(other) == removalOf(transition);
        };
        if (std::ranges::none_of(wanted, sameEdge))
            changed.push_back(removalOf(transition));
    }
    for (const Transition& transition : wanted) {
        if (std::ranges::count(inherited, transition) == 0)
            changed.push_back(transition);
    }
    if (works(changed))
        return changed;

    // A new order, or edges that share a target, can be had only by starting afresh.
    std::vector<Transition> afresh(inherited.size());
    std::ranges::transform(inherited, afresh.begin(), removalOf);
    afresh.insert(afresh.end(), wanted.begin(), wanted.end());
    return afresh;
}

std::vector<Argument> entryOverrides(const std::vector<Argument>& own, const std::vector<Argument>& inherited,
                                     const std::vector<Argument>& wanted)
{
    std::vector<Argument> entries;
    std::ranges::copy_if(wanted, std::back_inserter(entries), [&](const Argument& entry) {
        return std::ranges::count(inherited, entry) == 0 || std::ranges::count(own, entry) > 0;
    });
    for (const Argument& entry : inherited) {
        if (findNamed(wanted, entry.name) == nullptr)
            entries.push_back({entry.name});
    }
    if (!inherited.empty())
        std::ranges::stable_sort(entries, {}, [&](const Argument& entry) {
            return static_cast<std::size_t>(indexOfNamed(own, entry.name));
        });
    return entries;
}

State stateOverrides(const State& own, const State& inherited, const State& wanted, const std::string& path,
                     const BehaviorLibrary& library)
{
    static const State blank;
    const State& user = wanted.use.empty() ? own : wanted;
    const State baseline = baselineOf(user, inherited, library);
    State result{.name = wanted.name, .use = user.use, .with = user.with, .origin = own.origin};
    forEachOverridable([&](std::string_view key, auto member) {
        const bool wasWritten = own.*member != blank.*member || own.cleared.contains(key);
        if (wanted.*member == baseline.*member && !(wasWritten && own.*member == wanted.*member))
            return;
        result.*member = wanted.*member;
        if (wanted.*member == blank.*member)
            result.cleared.emplace(key);
    });
    result.transitions = transitionOverrides(own.transitions, baseline.transitions, wanted.transitions, path);

    for (const State& child : wanted.states) {
        const State* ownChild = findNamed(own.states, child.name);
        const State* baseChild = findNamed(baseline.states, child.name);
        State overrides =
            stateOverrides(ownChild != nullptr ? *ownChild : blank, baseChild != nullptr ? *baseChild : blank,
                           child, childPath(path, child.name), library);
        if (baseChild == nullptr || overrides != State{.name = child.name} ||
            (ownChild != nullptr && *ownChild == overrides))
            result.states.push_back(std::move(overrides));
    }
    for (const State& child : baseline.states) {
        if (findNamed(wanted.states, child.name) == nullptr)
            result.states.push_back({.name = child.name, .removed = true});
    }
    // Overrides come in any order, so those that were there keep theirs.
    if (!baseline.states.empty()) {
        std::ranges::stable_sort(result.states, {}, [&](const State& child) {
            return static_cast<std::size_t>(indexOfNamed(own.states, child.name));
        });
    }
    return result;
}

} // namespace

Behavior rewriteToResolveAs(const Behavior& source, const Behavior& wanted, const BehaviorLibrary& library)
{
    const Behavior inherited = inheritedBy(source, library);

    Behavior result{.name = source.name, .extends = source.extends, .properties = source.properties};
    result.global = stateOverrides(source.global, inherited.global, wanted.global, {}, library);
    for (const auto list : {&Behavior::perception, &Behavior::definitions})
        result.*list = entryOverrides(source.*list, inherited.*list, wanted.*list);
    for (const Variable& variable : wanted.variables) {
        if (std::ranges::count(inherited.variables, variable) == 0 ||
            std::ranges::count(source.variables, variable) > 0)
            result.variables.push_back(variable);
    }
    if (!inherited.variables.empty()) {
        std::ranges::stable_sort(result.variables, {}, [&](const Variable& variable) {
            return static_cast<std::size_t>(indexOfNamed(source.variables, variable.name));
        });
    }
    for (const auto& [path, position] : wanted.layout) {
        const auto same = inherited.layout.find(path);
        if (same == inherited.layout.end() || same->second != position || source.layout.contains(path))
            result.layout[path] = position;
    }
    return result;
}

} // namespace waywright
