#pragma once

#include "core/base/progress.h"
#include "core/exchange/mesh/source_mesh.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/navigation/agent.h"
#include "core/worlds/planet/navigation/globe.h"

namespace waywright {

/// In metres.
Agent personAgent();

/// An OBJ, glTF, GLB or FBX file, by its extension.
Result<SourceMesh> readMesh(const Path& path);

/// Its surface as voxels, in its own coordinates. If those are outside the limits of a level, it is moved,
/// and the level's property `import_offset` says how far.
Result<Level> importMesh(const Path& path, const ImportSettings& settings, Progress* progress,
                         ImportNotes& notes);

/// The same files, as the ground of a planet round their origin.
Result<Globe> importGlobe(const Path& path);

} // namespace waywright
