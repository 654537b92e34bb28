#pragma once

#include "core/level/project.h"
#include "core/storage/files/files.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// Its level in `project` says what a place of two numbers is.
Scenario readScenarioIn(const Project& project, const Field& root, const std::string& fallbackName);
Data writeScenario(const Scenario& scenario, Data into);

/// Writes what a playtest found, under the file's own name. It replaces nothing but an earlier find for the
/// same question.
Result<void> saveFoundScenario(Scenario scenario, const Path& file);

} // namespace waywright
