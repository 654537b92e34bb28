#pragma once

#include "core/exchange/mesh/source_mesh.h"

namespace waywright {

Result<SourceMesh> readObj(const Path& path);

/// In metres with y up, whatever the file's own unit and axes.
Result<SourceMesh> readFbx(const Path& path);

} // namespace waywright
