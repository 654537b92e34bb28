#pragma once

#include "core/level/project.h"
#include "widgets/graph/diagram.h"

namespace waywright {

/// Fills in which of a resolved behavior's states and edges it inherits, overrides or takes from the library.
void traceLineage(const Behavior& resolved, const Project& project, DiagramOptions& options);

} // namespace waywright
