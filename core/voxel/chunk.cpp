#include "core/voxel/chunk.h"

namespace waywright {

Chunk::Chunk(Octree octree) : m_octree(std::move(octree))
{
    m_octree.compact();
    m_octree.forEachSolidLeaf(Octree::extent, [this](const Octree::Leaf& leaf) {
        m_solidCount += leaf.side * leaf.side * leaf.side;
        m_bounds = m_bounds.united(leaf.box());
        m_materials.set(leaf.material);
    });
}

} // namespace waywright
