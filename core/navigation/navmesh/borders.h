#pragma once

#include "core/navigation/navmesh/tile_ground.h"

namespace waywright {

/// A straight piece of the edge of a sheet, which lies on its left. It is measured from the tile's corner.
struct Border {
    enum class Kind : std::uint8_t {
        Wall,
        Seam,  ///< The ground goes on in another sheet or tile.
        Price, ///< The sheet goes on at another cost.
    };

    LatticePoint from{0};
    LatticePoint to{0};
    double cost = 1;
    Kind kind = Kind::Wall;
};

/// The third stage: for each sheet, its edges, merged into straight runs. Walls are held back by `inset`,
/// which is less than half a cell.
std::vector<std::vector<Border>> traceBorders(const TileGround& ground, int inset);

/// Cuts across each corner that juts out, as closely as a round body passes it.
void bevelCorners(std::vector<Border>& borders, int inset);

/// A convex part of a sheet that a prop takes, with its corners turning left.
using Cutout = std::vector<LatticePoint>;

/// Cuts off the hollow corners of walls, as long as no part of a wall moves farther than `tolerance` lattice
/// units. The sheet only ever shrinks, no passage closes, and the `kept` points stay on it.
void simplifyWalls(std::vector<Border>& borders, std::span<const Cutout> cutouts,
                   std::span<const LatticePoint> kept, double tolerance);

} // namespace waywright
