#pragma once

#include "core/simulation/standard_vocabulary.h"

namespace waywright {

/// The senses of places, queries and cover.
std::vector<StandardSense> tacticalSenses();

/// A query's name, its target and its range, as every action and sense that asks one begins.
std::vector<ParameterSpec> parametersOfQuestion();

} // namespace waywright
