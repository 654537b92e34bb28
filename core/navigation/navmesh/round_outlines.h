#pragma once

#include "core/navigation/navmesh/borders.h"

namespace waywright {

/// Cells, or lattice points, from `low` up to `high`.
struct PlanBox {
    glm::ivec2 low;
    glm::ivec2 high;
};

/// The hull of a disc round each point, with 16 sides to a turn. It holds the discs, and touches them along x
/// and z.
Cutout roundOutlineOf(std::span<const glm::dvec2> points, double radius);

/// The part that lies in some cells.
Cutout clippedTo(const Cutout& whole, const PlanBox& cells);

/// Adds a cell to rows of them. Cells must come by z, and then by x.
void addToRows(std::vector<PlanBox>& rows, const glm::ivec2& cell);

} // namespace waywright
