#pragma once

#include "core/simulation/sense_context.h"
#include "core/simulation/standard_vocabulary.h"

namespace waywright {

/// The standard senses that are about many. `range` and `view` are the parameters of sight.
std::vector<StandardSense> teamSenses(const ParameterSpec& range, const ParameterSpec& view);

} // namespace waywright
