#include "core/behavior/inheritance.h"

#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr std::size_t deepestInheritance = 32;
constexpr std::size_t mostLibraryUses = 10000;
constexpr std::size_t mostUsedParts = 50000;
constexpr std::size_t longestSubstitution = 8192;

std::size_t partsIn(const State& state)
{
    std::size_t parts = 1 + state.enter.size() + state.execute.size() + state.steps.size() +
                        state.exit.size() + state.transitions.size();
    for (const State& child : state.states)
        parts += partsIn(child);
    return parts;
}

/// Finds or appends items by name, without a search for each.
template <typename Item>
class NameIndex {
public:
    explicit NameIndex(std::vector<Item>& items) : m_items(items)
    {
        for (std::size_t i = 0; i < items.size(); ++i)
            m_places.emplace(items[i].name, i);
    }

    Item& operator[](const std::string& name)
    {
        const auto [place, isNew] = m_places.try_emplace(name, m_items.size());
        if (isNew)
            m_items.emplace_back().name = name;
        return m_items[place->second];
    }

private:
    std::vector<Item>& m_items;
    std::map<std::string, std::size_t> m_places;
};

class Resolver {
public:
    Resolver(const BehaviorLibrary& library, Problems& problems, std::string owner)
        : m_library(library), m_problems(problems), m_owner(std::move(owner))
    {
    }

    Behavior resolved(const Behavior& own)
    {
        m_heirs.push_back(own.name);
        Behavior result;
        if (const Behavior* parent = lookUp(m_library.behaviors, own.extends, "behavior", m_heirs, {}))
            result = resolved(*parent);
        result.name = own.name;
        NameIndex variables(result.variables);
        for (const Variable& variable : own.variables)
            variables[variable.name] = variable;
        for (const auto list : {&Behavior::perception, &Behavior::definitions}) {
            NameIndex entries(result.*list);
            for (const Argument& entry : own.*list)
                entries[entry.name] = entry;
            // A blank takes away what is inherited.
            std::erase_if(result.*list, [](const Argument& entry) { return entry.value.empty(); });
        }
        overlay(result.global, own.global, {});
        if (own.properties.kind != Data::Kind::Null)
            result.properties = own.properties;
        for (const auto& [path, position] : own.layout)
            result.layout[path] = position;
        return result;
    }

    void applyUse(State& base, const State& own, const std::string& path)
    {
        const LibraryState* shared = lookUp(m_library.states, own.use, "library state", m_uses, path);
        if (shared == nullptr || m_usedParts > mostUsedParts)
            return;
        m_usedParts += partsIn(shared->state);
        if (m_usedParts > mostUsedParts) {
            report("limit", own.use, path,
                   fmt::format("'use' brings at most {} states, actions and transitions into one behavior",
                               mostUsedParts));
            return;
        }
        std::vector<Argument> values = shared->parameters;
        for (const Argument& given : own.with) {
            if (findNamed(values, given.name) == nullptr) {
                report("unknown-name", given.value, path,
                       fmt::format("'{}' has no parameter '{}'{}", own.use.text, given.name,
                                   suggestionFor(given.name, namesOf(values))));
                continue;
            }
            putNamed(values, given);
        }
        State used = shared->state;
        substitute(used, values);
        // A library state brings all of its actions, criteria and substates, not only those that it has.
        forEachSharedMember([&](std::string_view, auto member) { base.*member = {}; });
        m_uses.push_back(own.use.text);
        overlay(base, used, path);
        m_uses.pop_back();
    }

private:
    void report(std::string code, const Phrase& at, const std::string& path, std::string message)
    {
        const auto kind = path.empty() ? Subject::Kind::Behavior : Subject::Kind::State;
        m_problems.push_back(
            {Severity::Error, std::move(code), {at.origin, std::move(message)}, {kind, m_owner, path}});
    }

    template <typename T>
    const T* lookUp(const SharedByName<T>& known, const Phrase& name, std::string_view what,
                    const std::vector<std::string>& chain, const std::string& path)
    {
        if (name.empty() || m_lookUps > mostLibraryUses)
            return nullptr;
        const auto found = known.find(name.text);
        if (found == known.end()) {
            std::vector<std::string> others = keysOf(known);
            std::erase_if(others,
                          [&](const std::string& other) { return std::ranges::count(chain, other) > 0; });
            report("unknown-name", name, path,
                   fmt::format("there is no {} '{}'{}", what, name.text, suggestionFor(name.text, others)));
        } else if (std::ranges::count(chain, name.text) > 0) {
            report(
                "cycle", name, path,
                fmt::format("a {} cannot build on itself: {} -> {}", what, joined(chain, " -> "), name.text));
        } else if (chain.size() > deepestInheritance || ++m_lookUps > mostLibraryUses) {
            report("limit", name, path,
                   fmt::format("'extends' and 'use' go at most {} deep, and {} times in one behavior",
                               deepestInheritance, mostLibraryUses));
        } else {
            return found->second.get();
        }
        return nullptr;
    }

    void overlay(State& base, const State& own, const std::string& path)
    {
        static const State blank;
        applyUse(base, own, path);
        base.origin = own.origin;
        forEachOverridable([&](std::string_view key, auto member) {
            if (own.*member != blank.*member || own.cleared.contains(key))
                base.*member = own.*member;
        });
        base.transitions = overlaidTransitions(std::move(base.transitions), own.transitions, path);
        for (const State& child : own.states) {
            if (child.removed)
                eraseNamed(base.states, child.name);
        }
        NameIndex states(base.states);
        for (const State& child : own.states) {
            if (!child.removed)
                overlay(states[child.name], child, childPath(path, child.name));
        }
    }

    const BehaviorLibrary& m_library;
    Problems& m_problems;
    std::string m_owner;
    std::vector<std::string> m_heirs;
    std::vector<std::string> m_uses;
    std::size_t m_lookUps = 0;
    std::size_t m_usedParts = 0;
};

} // namespace

Behavior resolve(const Behavior& behavior, const BehaviorLibrary& library, Problems& problems)
{
    return Resolver(library, problems, behavior.name).resolved(behavior);
}

Behavior inheritedBy(const Behavior& behavior, const BehaviorLibrary& library)
{
    Problems reportedByResolve;
    return resolve({.name = behavior.name, .extends = behavior.extends}, library, reportedByResolve);
}

State baselineOf(const State& own, const State& inherited, const BehaviorLibrary& library)
{
    Problems reportedByResolve;
    State baseline = inherited;
    Resolver(library, reportedByResolve, {}).applyUse(baseline, own, {});
    return baseline;
}

State withLibraryStateInlined(const State& user, const BehaviorLibrary& library)
{
    Problems reportedByResolve;
    return resolve({.global = {.states = {user}}}, library, reportedByResolve).global.states.front();
}

void substitute(State& root, const std::vector<Argument>& values)
{
    const auto replace = [&](Phrase& phrase) {
        const bool standsAlone = tokenize(phrase.text).size() == 2;
        std::size_t length = phrase.text.size();
        phrase.text = replaceNames(phrase.text, [&](std::string_view name) -> std::optional<std::string> {
            const Argument* given = findNamed(values, name);
            if (given == nullptr || given->value.text.size() + length > longestSubstitution)
                return std::nullopt;
            length = length - name.size() + given->value.text.size();
            const std::string& text = given->value.text;
            return standsAlone || tokenize(text).size() == 2 ? text : "(" + text + ")";
        });
    };
    forEachState(root, [&](State& state, const std::string&) { forEachExpression(state, replace); });
}

std::vector<Transition> overlaidTransitions(std::vector<Transition> inherited,
                                            const std::vector<Transition>& own, std::string_view source)
{
    std::vector<bool> matched(inherited.size());
    for (const Transition& transition : own) {
        const auto matches = [&](const Transition& other) {
            return other.name == transition.name &&
                   (!transition.name.empty() ||
                    pathOfTarget(source, other.to.text) == pathOfTarget(source, transition.to.text));
        };
        std::size_t place = 0;
        while (place < matched.size() && (matched[place] || !matches(inherited[place])))
            ++place;
        if (place == matched.size()) {
            inherited.push_back(transition);
            continue;
        }
        matched[place] = true;
        inherited[place] = transition;
    }
    std::erase_if(inherited, [](const Transition& transition) { return transition.removed; });
    return inherited;
}

} // namespace waywright
