#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

/// The visible models of a MagicaVoxel file's first frame. Its Z becomes y and its Y becomes -z, which turns
/// the scene without mirroring it. A material's id is its place in the palette.
Result<Level> importVox(const Path& path, Progress* progress = nullptr);

} // namespace waywright
