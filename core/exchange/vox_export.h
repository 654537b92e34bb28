#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"

namespace waywright {

/// The level's voxels as a MagicaVoxel file, in as many models as they need, each in its place.
Result<std::string> writeVox(const Level& level, Progress* progress = nullptr);
/// Whether `writeVox` could have written `bytes`. Other tools name their layers, or add materials.
bool isOwnVoxFile(std::string_view bytes);

} // namespace waywright
