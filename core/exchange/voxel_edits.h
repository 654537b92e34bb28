#pragma once

#include "core/level/level.h"

namespace waywright {

/// Does to `other` what made `edited`'s voxels out of `original`, and gives it the materials that the
/// designer made or built with.
void repeatVoxelEdits(const VoxelMap& original, const Level& edited, Level& other);

} // namespace waywright
