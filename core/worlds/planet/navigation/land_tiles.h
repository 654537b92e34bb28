#pragma once

#include "core/base/progress.h"
#include "core/navigation/navmesh/mesh_tile.h"
#include "core/worlds/planet/navigation/cube_tiles.h"
#include "core/worlds/planet/navigation/land_source.h"
#include "core/worlds/planet/navigation/planet.h"

#include <memory>

namespace waywright {

/// Shores are held back by this many lattice steps besides, so that no rounding puts a path in the water.
constexpr double shoreMargin = 3;

/// The land over one square of the cube that is clear of water and structures.
struct LandTile {
    using Shapes = std::vector<std::vector<LatticePoint>>;

    MeshTile mesh; ///< Convex polygons on its face of the cube.

    // What it was made from, by which the next build knows whether to keep it.
    std::uint64_t waterHash = 0; ///< Of the pieces that `water` unites.
    Shapes water;
    Shapes structures;
};

struct LandTiles {
    LandSource source;
    CubeTiles layout;
    std::vector<std::shared_ptr<const LandTile>> tiles;
    int madeAnew = 0; ///< The rest are shared with the earlier ones.
};

/// `earlier` may be null, and changes only how long it takes. Gives no tiles if it is cancelled.
LandTiles buildLandTiles(const LandSource& source, const LandTiles* earlier, Progress* progress);

} // namespace waywright
