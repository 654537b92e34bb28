#pragma once

#include "core/base/random.h"
#include "core/navigation/grid/grid_navigator.h"
#include "core/navigation/nav_source.h"

namespace waywright {

/// The level of `randomStoreys`: it lies across the corner of four tiles.
CellBox storeysOfSide(int side);

/// Rough ground with pillars, bridges, straight stairs and spiral ones. It uses `testMaterials`, and the dear
/// and the cheap one only if `hasCosts`.
VoxelMap randomStoreys(Random& random, int side, bool hasCosts);

/// One more change of the kinds that `randomStoreys` makes.
VoxelMap withRandomEdit(const VoxelMap& voxels, Random& random, int side, bool hasCosts);

/// Some are upright, and some are turned or tilted.
std::vector<Obstacle> randomObstacles(Random& random, int side, int count);

/// Such storeys with costs, perhaps with obstacles, for an agent of any width.
NavSource randomMeshSource(Random& random, int side);

std::shared_ptr<const GridNavigator> gridOver(const VoxelMap& voxels, const Materials& materials,
                                              const Agent& agent);

/// Of the cells in which the agent can stand on the grid.
std::vector<glm::dvec3> cellMiddlesOf(const NavSource& source);

} // namespace waywright
