#pragma once

#include "core/worlds/kind/level_kind.h"

namespace waywright {

const LevelKind& voxelKind();

} // namespace waywright
