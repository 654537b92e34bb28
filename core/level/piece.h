#pragma once

#include "core/level/level.h"

namespace waywright {

// A piece is a level of only voxels, their materials and props, with its box's corner at the origin: what is
// copied, and what a stamp holds. Boxes, sizes and corners are in voxels.

/// It takes the props whose centres are in the box, and the links of the stamps whose voxels all are.
Level pieceOf(const Level& level, const CellBox& box);

/// Takes away what `pieceOf` would give.
void removePiece(Level& level, const CellBox& box);

/// A quarter turn counter-clockwise as seen from above, within a box of `size`. The box's x and z change
/// places.
Level turned(Level piece, const glm::ivec3& size);

/// Along x or z.
Level mirrored(Level piece, const glm::ivec3& size, int axis);

/// Its air replaces nothing. A material is matched by name, or else added; if the level has no room for it,
/// the nearest in colour serves. A prop whose name is taken gets a number. Props keep their size in voxels.
void paste(Level& level, const Level& piece, const glm::ivec3& corner);

} // namespace waywright
