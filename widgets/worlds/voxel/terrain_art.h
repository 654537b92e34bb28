#pragma once

#include "core/voxel/voxel_map.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

// These read only their arguments, so they run on any thread.

ChunkMesh buildChunkMesh(const VoxelMap& voxels, const Materials& materials, const ChunkCoord& coord);

/// A few boxes that hold all the voxels more tightly than the map's bounds do, for framing it.
std::vector<CellBox> silhouetteOf(const VoxelMap& voxels);

} // namespace waywright
