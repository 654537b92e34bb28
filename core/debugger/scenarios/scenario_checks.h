#pragma once

#include "core/behavior/program.h"
#include "core/level/project.h"

namespace waywright {

/// By a behavior, if there is one, or by a door.
std::vector<std::string> eventsAwaited(const Program* program, const Level& level);

/// Whether `never_seen_by` could fail because of it.
bool looksAtEntities(const Program& program);

/// The mistakes in a scenario's level and inputs, which keep it from being played.
std::vector<Error> faultsInInputs(const Scenario& scenario, const Project& project,
                                  const SharedByName<Program>& programs);

/// Those, and what keeps it from being judged: no expectations, unknown names and wrong conditions.
/// `programs` has the behaviors that compiled; the others are taken on trust.
std::vector<Error> faultsIn(const Scenario& scenario, const Project& project,
                            const SharedByName<Program>& programs);

/// The names that no level has and that look misspelt, in the behaviors of the NPCs that a scenario expects
/// something of. What depends on such a name never happens, so an expectation could pass for that reason
/// alone.
std::vector<Error> misspellingsUnderTest(const Scenario& scenario, const Project& project,
                                         const SharedByName<Program>& programs);

} // namespace waywright
