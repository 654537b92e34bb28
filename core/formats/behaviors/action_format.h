#pragma once

#include "core/behavior/behavior.h"
#include "core/storage/yaml/field.h"

namespace waywright {

// Expressions and calls, as behaviors and queries write them.

Phrase readPhrase(const Field& field);
/// YAML reads the position `[1, 2, 3]` as a list.
Phrase readArgumentValue(const Field& field);
std::vector<Argument> readArguments(const Field& map);
Action readAction(const Field& item);

/// Of an entry's key. `what` is such as "an expression".
void requireExpressionName(const Field& entry, std::string_view what);

/// Numbers and booleans go without quotes: as expressions they mean the same either way.
Data writeExpression(const std::string& text);
Data writeArguments(const std::vector<Argument>& arguments);
Data writeAction(const Action& action);

} // namespace waywright
