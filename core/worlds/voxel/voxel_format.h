#pragma once

#include "core/worlds/kind/level_file.h"

namespace waywright {

const LevelFormat& voxelFormat();

} // namespace waywright
