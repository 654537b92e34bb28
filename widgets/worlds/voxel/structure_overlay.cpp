#include "widgets/worlds/voxel/structure_overlay.h"

#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

#include <bit>

namespace waywright {

void drawStructure(Overlay& overlay, const Level& level, const glm::dvec3& centre, int sliceTop)
{
    constexpr int reach = 24;
    const VoxelMap& voxels = level.voxels;
    const glm::ivec3 middle = level.scale.voxelAt(centre);
    Overlay inVoxels;
    const CellBox near{{middle.x - reach, VoxelMap::limits.min.y, middle.z - reach},
                       {middle.x + reach, sliceTop, middle.z + reach}};
    for (const VoxelMap::Entry& entry : voxels.chunks()) {
        const glm::ivec3 corner = entry.coord.corner();
        outlineBox(inVoxels, corner, corner + Chunk::side, rgba(activeColor));
        entry.chunk->octree().forEachSolidLeaf(near.moved(-corner), [&](const Octree::Leaf& leaf) {
            const CellBox box = leaf.box().moved(corner);
            bool isExposed = box.max.y >= sliceTop;
            for (int side = 0; side < 6 && !isExposed; ++side) {
                glm::ivec3 beyond = (box.min + box.max) / 2;
                beyond[side / 2] = side % 2 == 0 ? box.min[side / 2] - 1 : box.max[side / 2];
                isExposed = side != 2 && voxels.at(beyond) == air;
            }
            if (isExposed)
                outlineBox(
                    inVoxels, glm::vec3(box.min) - 0.02F, glm::vec3(box.max) + 0.02F,
                    rgba(distinctColor(std::countr_zero(static_cast<unsigned>(leaf.side))).lighter(130),
                         leaf.side == 1 ? 0.35F : 1));
        });
    }
    inVoxels.scale(level.scale.size);
    overlay.lines.insert(overlay.lines.end(), inVoxels.lines.begin(), inVoxels.lines.end());
}

} // namespace waywright
