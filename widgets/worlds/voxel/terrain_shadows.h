#pragma once

#include "core/voxel/voxel_map.h"
#include "widgets/map/scene/drawables.h"

#include <variant>

namespace waywright {

/// Casts the shadows of a map's skyline, and after an edit only those that it changes. A map too wide for a
/// texel a voxel gets none. It runs on any thread, but on one at a time.
class ShadowCaster {
public:
    /// A whole map comes only when the voxels outgrow the last one, or shrink well within it.
    using Change = std::variant<ShadowMap, ShadowPatch>;

    Change update(const VoxelMap& voxels);

private:
    [[nodiscard]] bool fits(const CellBox& bounds) const;
    void startOver();
    void readSkyline(const CellBox& columns);
    ShadowPatch castFrom(const CellBox& columns);

    VoxelMap m_voxels;
    ShadowMap m_shadows;
    CellBox m_room;               ///< What the shadow map can take in. Shadows end at its floor.
    int m_fineness = 1;           ///< Texels a voxel.
    std::vector<float> m_skyline; ///< The top of each column of the room.
};

} // namespace waywright
