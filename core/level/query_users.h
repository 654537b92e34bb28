#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

/// The states that ask a query by its name, in each behavior as it resolves. A named expression counts for
/// the global state.
std::vector<Subject> usersOfQuery(const Project& project, const std::string& query);

/// Before a variable called `target` or `range` is renamed: has each question that takes it by default name
/// it.
void spellOutNamesake(Behavior& behavior, const std::string& name);

} // namespace waywright
