#include "core/level/library_edits.h"

#include "core/behavior/inheritance.h"
#include "core/behavior/overrides.h"
#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "core/level/shared_edits.h"
#include "core/level/templates.h"

namespace waywright {
namespace {

/// Edits a state as its own file has it, adding an empty override if it is only inherited.
void editOwnState(Project& project, const std::string& behavior, const std::string& path,
                  const std::function<void(State&)>& edit)
{
    Behavior source = *project.findBehavior(behavior);
    State* state = &source.global;
    for (const std::string_view name : splitAt(path, '/')) {
        State* child = findNamed(state->states, name);
        state = child != nullptr ? child : &state->states.emplace_back(State{.name = std::string(name)});
    }
    edit(*state);
    if (source != *project.findBehavior(behavior))
        project.put(std::move(source));
}

State resolvedState(const Project& project, const std::string& behavior, const std::string& path)
{
    const Behavior resolved = resolvedIn(project, behavior);
    return *findState(resolved.global, path);
}

/// Visits each state, in a behavior or in the library, that uses the library state `name`.
void editUsersOf(Project& project, const std::string& name, const std::function<void(State&)>& edit)
{
    const auto editIfUser = [&](State& state, const std::string&) {
        if (state.use.text == name)
            edit(state);
    };
    editEach(project.library.behaviors,
             [&](Behavior& behavior) { forEachState(behavior.global, editIfUser); });
    editEach(project.library.states, [&](LibraryState& shared) { forEachState(shared.state, editIfUser); });
}

/// The order in which to rewrite behaviors, since an heir is written as it differs from its parent.
std::vector<std::string> parentsFirst(const Project& project)
{
    std::vector<std::string> behaviors = keysOf(project.library.behaviors);
    std::ranges::stable_sort(behaviors, {},
                             [&](const std::string& each) { return ancestryOf(project, each).size(); });
    return behaviors;
}

void replaceParameter(Project& project, const std::string& state, const std::string& name,
                      const std::string& text, const std::function<void(std::vector<Argument>&)>& editList)
{
    LibraryState shared = *project.library.states.at(state);
    substitute(shared.state, {{name, {text}}});
    editList(shared.parameters);
    project.library.states[state] = std::make_shared<LibraryState>(std::move(shared));
    editUsersOf(project, state, [&](State& user) { editList(user.with); });
}

} // namespace

std::optional<State> inheritedState(const Project& project, const std::string& behavior,
                                    const std::string& path)
{
    const Behavior& source = *project.findBehavior(behavior);
    std::optional<State> inherited =
        source.extends.empty() ? std::nullopt : std::optional(inheritedBy(source, project.library).global);
    const State* own = &source.global;
    for (const std::string_view name : path.empty() ? std::vector<std::string_view>() : splitAt(path, '/')) {
        const State* child = inherited ? findNamed(inherited->states, name) : nullptr;
        inherited = child != nullptr ? std::optional(*child) : std::nullopt;
        own = own != nullptr ? findNamed(own->states, name) : nullptr;
        if (own != nullptr && !own->use.empty())
            inherited = baselineOf(*own, inherited.value_or(State{.name = own->name}), project.library);
    }
    return inherited;
}

void useLibraryState(Project& project, const std::string& behavior, const std::string& path,
                     const std::string& name)
{
    const State before = resolvedState(project, behavior, path);
    editOwnState(project, behavior, path, [&](State& state) {
        if (state.use.text != name)
            state.with.clear();
        state.use.text = name;
        forEachSharedMember([&](const char* key, auto member) {
            state.*member = name.empty() ? before.*member : State().*member;
            state.cleared.erase(key);
        });
    });
}

void setLibraryArgument(Project& project, const std::string& behavior, const std::string& path,
                        const Argument& argument)
{
    editOwnState(project, behavior, path, [&](State& state) {
        if (argument.value.empty())
            eraseNamed(state.with, argument.name);
        else
            putNamed(state.with, argument);
    });
}

void shareState(Project& project, const std::string& behavior, const std::string& path)
{
    State state = resolvedState(project, behavior, path);
    // Its next user will have it under another name, or at another level.
    const auto makeRelative = [&](State& inner, const std::string& source) {
        forEachTarget(inner, [&](std::string& written) {
            if (written.starts_with('/') && isWithin(parentPath(written.substr(1)), path))
                written = relativeSpellingOf(source, written.substr(1));
        });
    };
    forEachState(state, makeRelative, path);
    const State* own = findState(project.findBehavior(behavior)->global, path);
    const auto used =
        own != nullptr ? project.library.states.find(own->use.text) : project.library.states.end();
    const bool isNew = used == project.library.states.end();
    LibraryState shared =
        isNew ? LibraryState{.state = {.name = unusedName(faultInFileName(state.name) ? "state" : state.name,
                                                          keysOf(project.library.states))}}
              : *used->second;
    // Only what differs is taken, so that the rest keeps reading the library state's parameters.
    const State baseline = isNew ? State() : *inheritedState(project, behavior, path);
    forEachSharedMember([&](const char*, auto member) {
        if (state.*member != baseline.*member)
            shared.state.*member = state.*member;
    });
    project.library.states[shared.state.name] = std::make_shared<LibraryState>(shared);
    useLibraryState(project, behavior, path, shared.state.name);
}

std::vector<Subject> usersOfLibraryState(const Project& project, const std::string& name)
{
    std::vector<Subject> users;
    for (const auto& entry : project.library.behaviors) {
        forEachState(entry.second->global, [&](const State& state, const std::string& path) {
            if (state.use.text == name)
                users.push_back({Subject::Kind::State, entry.first, path});
        });
    }
    for (const auto& entry : project.library.states) {
        forEachState(entry.second->state, [&](const State& state, const std::string&) {
            const Subject user{Subject::Kind::LibraryState, {}, entry.first};
            if (state.use.text == name && (users.empty() || users.back() != user))
                users.push_back(user);
        });
    }
    return users;
}

void renameLibraryState(Project& project, const std::string& from, const std::string& to)
{
    LibraryState shared = *project.library.states.at(from);
    shared.state.name = to;
    project.library.states.erase(from);
    project.library.states[to] = std::make_shared<LibraryState>(std::move(shared));
    editUsersOf(project, from, [&](State& user) { user.use.text = to; });
}

void removeLibraryState(Project& project, const std::string& name)
{
    const Project before = project;
    editEach(project.library.states, [&](LibraryState& shared) {
        forEachState(shared.state, [&](State& user, const std::string&) {
            if (user.use.text == name)
                user = withLibraryStateInlined(user, before.library);
        });
    });
    project.library.states.erase(name);

    for (const std::string& behavior : parentsFirst(before)) {
        Behavior source = *before.findBehavior(behavior);
        forEachState(source.global, [&](State& user, const std::string&) {
            if (user.use.text == name) {
                user.use = {};
                user.with.clear();
            }
        });
        if (source != *before.findBehavior(behavior))
            project.put(rewriteToResolveAs(source, resolvedIn(before, behavior), project.library));
    }
}

void renameLibraryParameter(Project& project, const std::string& state, const std::string& from,
                            const std::string& to)
{
    replaceParameter(project, state, from, to, [&](std::vector<Argument>& list) {
        if (Argument* entry = findNamed(list, from))
            entry->name = to;
    });
}

void removeLibraryParameter(Project& project, const std::string& state, const std::string& name)
{
    const std::string usual = findNamed(project.library.states.at(state)->parameters, name)->value.text;
    const Project before = project;
    replaceParameter(project, state, name, usual,
                     [&](std::vector<Argument>& list) { eraseNamed(list, name); });
    // A user that gave another value keeps it, in actions of its own.
    for (const std::string& behavior : parentsFirst(before)) {
        if (const Behavior wanted = resolvedIn(before, behavior);
            wanted.global != resolvedIn(project, behavior).global)
            project.put(rewriteToResolveAs(*project.findBehavior(behavior), wanted, project.library));
    }
}

std::vector<std::string> overriddenKeys(const State& state, const State& inherited, bool usesLibrary)
{
    std::vector<std::string> keys;
    const auto compare = [&](const char* key, auto member) {
        if (state.*member != inherited.*member && key != std::string_view("states"))
            keys.emplace_back(key);
    };
    if (usesLibrary) {
        forEachSharedMember(compare);
    } else {
        forEachOverridable(compare);
        compare("transitions", &State::transitions);
    }
    if (std::ranges::any_of(inherited.states, [&](const State& child) {
            return findNamed(state.states, child.name) == nullptr;
        }))
        keys.emplace_back("states");
    return keys;
}

void setParentBehavior(Project& project, const std::string& behavior, const std::string& parent)
{
    Behavior source = *project.findBehavior(behavior);
    if (source.extends.text == parent)
        return;
    if (source == starterBehavior(behavior))
        source = {.name = behavior};
    source.extends.text = parent;
    project.put(parent.empty() ? rewriteToResolveAs(source, resolvedIn(project, behavior), project.library)
                               : source);
}

} // namespace waywright
