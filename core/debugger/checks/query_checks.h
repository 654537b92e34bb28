#pragma once

#include "core/base/problem.h"
#include "core/behavior/program.h"
#include "core/level/project.h"

#include <set>

namespace waywright {

/// What one behavior has to do with a project's queries.
struct QueriesOfBehavior {
    Problems errors;             ///< In those that it asks.
    std::set<std::string> asked; ///< These two are by name.
    std::set<std::string> sound; ///< It could ask them.
    std::set<std::string> variablesUsed;
};

QueriesOfBehavior checkQueriesOf(const Program& program, const Project& project,
                                 const Vocabulary& vocabulary);

/// The errors, each once; and a warning for a query that nothing asks, and nothing could.
Problems problemsOfQueries(const Project& project,
                           const std::map<std::string, QueriesOfBehavior>& ofBehaviors,
                           const Vocabulary& vocabulary);

} // namespace waywright
