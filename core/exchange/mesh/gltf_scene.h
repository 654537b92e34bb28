#pragma once

#include "core/exchange/mesh/source_mesh.h"

namespace waywright {

/// The default scene of a glTF or GLB file.
Result<SourceMesh> readGltf(const Path& path);

} // namespace waywright
