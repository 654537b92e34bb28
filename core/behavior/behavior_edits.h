#pragma once

#include "core/behavior/behavior.h"

namespace waywright {

// Edits that reach beyond one member. Each leaves every name in the behavior pointing where it did.

/// Adds a state inside `parent` under an unused name, and returns its path. The first becomes initial.
std::string addState(Behavior& behavior, const std::string& parent, State state);

/// Puts the state that was added last at `at`, and lists it after the sibling that is nearest there. So two
/// branches that add states to different parts of a graph change different parts of its file.
void placeNewState(Behavior& behavior, const std::string& path, const glm::ivec2& at);

/// Also removes the transitions that lead to it.
void removeState(Behavior& behavior, const std::string& path);

/// Works on a behavior that only inherits the state, too. The name must be valid and unused.
void renameState(Behavior& behavior, const std::string& path, const std::string& name);

/// Says how a state treats its substates. It gets an initial one only if it needs one.
void setSubstateRule(State& state, bool isParallel, Selection selection);

/// `index` may be `Subject::nextEdge`.
void removeTransition(State& source, int index);

/// Renames it wherever it is declared, read or set. A named expression is renamed in the same way.
void renameVariable(Behavior& behavior, const std::string& from, const std::string& to);

/// Gives a state another parent, and returns its new path. Every transition keeps both its ends.
std::string moveState(Behavior& behavior, const std::string& path, const std::string& parent);

} // namespace waywright
