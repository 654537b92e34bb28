#pragma once

#include "core/behavior/behavior.h"
#include "core/storage/yaml/field.h"

namespace waywright {

Literal readLiteral(const Field& field);
Data writeLiteral(const Literal& literal);

std::vector<Variable> readVariables(const Field& map);
Data writeVariables(const std::vector<Variable>& variables);

/// The game's own data, kept as it is. An empty map counts as none.
Data readProperties(const Field& owner);

} // namespace waywright
