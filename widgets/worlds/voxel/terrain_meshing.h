#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/voxel/sliced_map.h"
#include "widgets/map/scene/drawables.h"

#include <set>

namespace waywright {

/// What has been meshed of a level, and what is still to do. A job works on a copy, on any thread.
class TerrainMeshing {
public:
    [[nodiscard]] bool isDoneWith(const Level& level, std::optional<int> top) const;

    /// The next few meshes that the level needs when cut at `top`, so that a large one shows as it is meshed.
    /// Nothing if cancelled, and then this is to be thrown away.
    std::optional<std::vector<ChunkMesh>> advance(const Level& level, std::optional<int> top,
                                                  Progress* progress = nullptr);

    [[nodiscard]] const VoxelMap& visible() const { return m_slice.visible(); }

private:
    SlicedMap m_slice;
    Materials m_materials;
    std::set<ChunkCoord> m_stale;
    std::size_t m_done = 0; ///< Since none were stale.
};

} // namespace waywright
