#pragma once

#include "core/exchange/surface_mesh.h"

namespace waywright {

/// Makes a mesh come out right with Godot's default import. That takes the ends of names as orders: this asks
/// it for collision that way, and keeps it from finding orders in the designer's own names.
void fitToGodot(SurfaceMesh& mesh);

} // namespace waywright
