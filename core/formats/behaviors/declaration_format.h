#pragma once

#include "core/level/project.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// Reads the `actions`, `senses` and `events` that a project declares for its game.
void readDeclarations(const Field& root, ProjectSettings& settings);
void writeDeclarations(const ProjectSettings& settings, Data& into);

Data writeParameters(const std::vector<ParameterSpec>& parameters);
Data listOfTexts(const std::vector<std::string>& texts);

} // namespace waywright
