#pragma once

#include "core/simulation/level_rules.h"

namespace waywright {

const LevelRules& voxelRules();

} // namespace waywright
