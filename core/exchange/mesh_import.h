#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"
#include "core/worlds/planet/navigation/globe.h"

namespace waywright {

/// The surface of an OBJ, glTF or GLB file, as voxels. A point `p` of the file lands at `p / voxelSize`. If
/// that is outside the limits of a level, the mesh is moved, and the level's property `import_offset` says
/// by how many voxels.
Result<Level> importMesh(const Path& path, const ImportSettings& settings, Progress* progress);

/// The same files, as the ground of a planet round their origin.
Result<Globe> importGlobe(const Path& path);

} // namespace waywright
