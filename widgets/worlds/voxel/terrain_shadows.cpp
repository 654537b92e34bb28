#include "widgets/worlds/voxel/terrain_shadows.h"

namespace waywright {
namespace {

/// Left round the voxels, so that building outward seldom needs a new shadow map.
constexpr int spareRoom = 16;

} // namespace

ShadowCaster::Change ShadowCaster::update(const VoxelMap& voxels)
{
    const VoxelMap before = std::exchange(m_voxels, voxels);
    const CellBox bounds = voxels.bounds().grown(voxels.empty() ? 0 : 1);
    const bool isNew = !fits(bounds);
    if (isNew)
        startOver();
    m_shadows.bounds = {{m_room.min.x, bounds.min.y, m_room.min.z},
                        {m_room.max.x, bounds.max.y, m_room.max.z}};
    if (isNew)
        return m_shadows;

    CellBox edited;
    if (!m_skyline.empty()) {
        for (const CellBox& box : changedBoxes(before, voxels)) {
            readSkyline(box);
            edited = edited.united(box);
        }
    }
    return edited.empty() ? ShadowPatch{m_shadows.bounds} : castFrom(edited);
}

bool ShadowCaster::fits(const CellBox& bounds) const
{
    const CellBox loosest = bounds.grown(3 * spareRoom);
    const auto fitsAlong = [&](int axis) {
        return loosest.min[axis] <= m_room.min[axis] && m_room.min[axis] <= bounds.min[axis] &&
               bounds.max[axis] <= m_room.max[axis] && m_room.max[axis] <= loosest.max[axis];
    };
    return !bounds.empty() && !m_room.empty() && fitsAlong(0) && fitsAlong(2) && m_room.min.y < bounds.min.y;
}

void ShadowCaster::startOver()
{
    constexpr int widest = 2048;
    constexpr int preferredTexels = 1024;
    const glm::ivec3 solid = m_voxels.bounds().size();
    const int width = std::max(solid.x, solid.z);
    m_room = m_voxels.bounds().grown(m_voxels.empty() ? 0 : spareRoom);
    m_shadows = {};
    m_skyline = {};
    if (m_voxels.empty() || width > widest)
        return;

    const glm::ivec3 size = m_room.size();
    const auto lowest = static_cast<float>(m_room.min.y);
    m_fineness = std::clamp(preferredTexels / width, 1, 8);
    m_skyline.assign(static_cast<std::size_t>(size.x) * size.z, lowest);
    m_shadows.size = glm::ivec2(size.x, size.z) * m_fineness;
    m_shadows.heights.assign(static_cast<std::size_t>(m_shadows.size.x) * m_shadows.size.y, lowest);
    readSkyline(m_voxels.bounds());
    castFrom(m_voxels.bounds());
}

void ShadowCaster::readSkyline(const CellBox& columns)
{
    const auto setTop = [this, width = m_room.size().x](const CellBox& cells, int top) {
        const CellBox box = cells.moved(-m_room.min);
        for (int z = box.min.z; z < box.max.z; ++z)
            std::fill_n(&m_skyline[z * width + box.min.x], box.max.x - box.min.x, static_cast<float>(top));
    };
    setTop(columns, m_room.min.y);
    const CellBox shaft{{columns.min.x, VoxelMap::limits.min.y, columns.min.z},
                        {columns.max.x, VoxelMap::limits.max.y, columns.max.z}};
    m_voxels.forEachSolidBox(shaft, [&](const CellBox& solid, MaterialId) { setTop(solid, solid.max.y); });
}

// A shadow steps a texel toward +x and -z at a time, so each row follows from the one after it. The sweep
// covers the texels next to the columns, and goes on for as long as some texel changes.
ShadowPatch ShadowCaster::castFrom(const CellBox& columns)
{
    const int width = m_shadows.size.x;
    const int skylineWidth = m_room.size().x;
    const float fall = towardSun.y / towardSun.z / static_cast<float>(m_fineness);
    const auto lowest = static_cast<float>(m_room.min.y);
    const glm::ivec3 low = (columns.min - m_room.min) * m_fineness;
    const glm::ivec3 high = (columns.max - m_room.min) * m_fineness;
    CellBox changed;
    for (int z = high.z - 1, first = width, end = 0; z > 0 && (z >= low.z || first < end); --z) {
        if (z >= low.z) {
            first = std::min(first, low.x);
            end = std::max(end, high.x);
        }
        const float* skyline = &m_skyline[z / m_fineness * skylineWidth];
        const int last = std::min(std::exchange(end, 0), width - 1);
        for (int x = std::exchange(first, width); x < last; ++x) {
            const float height =
                std::max(std::max(skyline[x / m_fineness], m_shadows.heights[z * width + x]) - fall, lowest);
            if (std::exchange(m_shadows.heights[(z - 1) * width + x + 1], height) != height) {
                first = std::min(first, x + 1);
                end = x + 2;
            }
        }
        changed = changed.united({{first, 0, z - 1}, {end, 1, z}});
    }

    ShadowPatch patch{m_shadows.bounds, {changed.min.x, changed.min.z}, {changed.size().x, changed.size().z}};
    patch.heights.reserve(changed.volume());
    for (int z = patch.corner.y; z < patch.corner.y + patch.size.y; ++z) {
        const float* row = &m_shadows.heights[z * width + patch.corner.x];
        patch.heights.insert(patch.heights.end(), row, row + patch.size.x);
    }
    return patch;
}

} // namespace waywright
