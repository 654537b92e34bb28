#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

// Where behaviors ask queries. This layer is below the standard vocabulary, so it knows the askers by name.

/// Visits each query that is asked by its name, with the path of the state. A named expression counts for the
/// global state.
void forEachQuestion(Behavior& behavior,
                     const std::function<void(std::string_view query, const std::string& state)>& visit);

/// The states that ask one, in each behavior as it resolves.
std::vector<Subject> usersOfQuery(const Project& project, const std::string& query);

/// Before a variable called `target` or `range` is renamed: has each question that takes it by default name
/// it.
void spellOutNamesake(Behavior& behavior, const std::string& name);

} // namespace waywright
