#pragma once

#include "core/storage/files/files.h"
#include "widgets/graph/diagram.h"

namespace waywright {

/// Writes SVG if the path ends in `.svg`, and otherwise PNG.
Result<void> exportDiagram(const Diagram& diagram, const Path& path);

} // namespace waywright
