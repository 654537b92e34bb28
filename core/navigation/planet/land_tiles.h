#pragma once

#include "core/base/progress.h"
#include "core/navigation/navmesh/mesh_tile.h"
#include "core/navigation/planet/cube_tiles.h"
#include "core/navigation/planet/planet.h"

namespace waywright {

/// Shores are held back by this many lattice steps besides, so that no rounding puts a path in the water.
constexpr double shoreMargin = 3;

/// For each tile, the land that lies at least `clearance` radians from water, as convex polygons on its face
/// of the cube. Gives none if it is cancelled.
std::vector<MeshTile> buildLandTiles(const Planet& planet, const CubeTiles& tiles, double clearance,
                                     Progress* progress);

} // namespace waywright
