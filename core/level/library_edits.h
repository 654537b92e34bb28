#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

/// What a resolved state gets from `extends` and `use`, before its own file overrides anything.
/// Nothing if it is the behavior's alone.
std::optional<State> inheritedState(const Project& project, const std::string& behavior,
                                    const std::string& path);

/// Makes a state take its actions, criteria and substates from a library state. With an empty name it
/// keeps what it has as its own.
void useLibraryState(Project& project, const std::string& behavior, const std::string& path,
                     const std::string& name);

/// Empty text goes back to the library state's default.
void setLibraryArgument(Project& project, const std::string& behavior, const std::string& path,
                        const Argument& argument);

/// Writes a state's actions, criteria and substates to the library, and makes the state use them.
/// If it already uses one, that one changes, for all who use it.
void shareState(Project& project, const std::string& behavior, const std::string& path);

/// The states of behaviors, and then the library states, whose own files name it in a `use`.
std::vector<Subject> usersOfLibraryState(const Project& project, const std::string& name);

/// Each reaches all that use the library state. New names must be valid and unused.
void renameLibraryState(Project& project, const std::string& from, const std::string& to);
/// Those that used it keep what it gave them as their own.
void removeLibraryState(Project& project, const std::string& name);
void renameLibraryParameter(Project& project, const std::string& state, const std::string& from,
                            const std::string& to);
/// Its default takes its place in the library state.
void removeLibraryParameter(Project& project, const std::string& state, const std::string& name);

/// The keys in which a resolved state differs from what it inherits; "states" means that one was removed.
/// Wiring is not an override of a library state, which has none.
std::vector<std::string> overriddenKeys(const State& state, const State& inherited, bool usesLibrary);

/// Sets `extends`. With no parent the behavior keeps all that it inherited, as its own; and one that
/// is still as new drops its placeholder state.
void setParentBehavior(Project& project, const std::string& behavior, const std::string& parent);

} // namespace waywright
