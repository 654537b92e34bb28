#pragma once

#include "core/simulation/level_rules.h"

namespace waywright {

const LevelRules& planetRules();

} // namespace waywright
