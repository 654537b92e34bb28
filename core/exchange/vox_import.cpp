#include "core/exchange/vox_import.h"

#include "core/base/bytes.h"
#include "core/exchange/vox_scene.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr std::size_t largestVoxFile = 640 << 20;

/// Where voxel `v` of a model lands. It is the voxel's centre that turns, not its corner.
glm::ivec3 cellOfVoxel(const VoxInstance& instance, const glm::ivec3& v)
{
    const glm::dvec3 centre =
        instance.rotation * (glm::dvec3(v - instance.model.size / 2) + 0.5) + instance.translation;
    return cellAt({centre.x, centre.z, -centre.y});
}

/// Fills a row of like voxels at a time. False if one lies outside the limits.
bool addVoxInstance(VoxelEdit& edit, const VoxInstance& instance)
{
    // From the highest byte: colour, z, y, x. Sorted, a row's voxels are consecutive numbers.
    std::vector<std::uint32_t> voxels(instance.model.voxels.size() / 4);
    for (std::size_t i = 0; i < voxels.size(); ++i)
        voxels[i] = wordAt(instance.model.voxels, 4 * i);
    std::ranges::sort(voxels);
    const auto cellOf = [&](std::uint32_t voxel) {
        return cellOfVoxel(instance, glm::ivec3(voxel & 0xff, voxel >> 8 & 0xff, voxel >> 16 & 0xff));
    };
    for (std::size_t first = 0, end = 0; first < voxels.size(); first = end) {
        end = first + 1;
        while (end < voxels.size() && voxels[end] == voxels[end - 1] + 1 && (voxels[end] & 0xff) != 0)
            ++end;
        const CellBox row = CellBox::spanning(cellOf(voxels[first]), cellOf(voxels[end - 1]));
        if (row.intersected(VoxelMap::limits) != row)
            return false;
        if (const auto material = static_cast<MaterialId>(voxels[first] >> 24); material != air)
            edit.fill(row, material);
    }
    return true;
}

} // namespace

Result<Level> importVox(const Path& path, Progress* progress)
{
    const auto bytes = readFile(path, largestVoxFile);
    if (!bytes)
        return failure(bytes.error());
    const auto scene = readVoxScene(*bytes, path);
    if (!scene)
        return failure(scene.error());
    VoxelEdit edit;
    std::size_t done = 0;
    for (const VoxInstance& instance : scene->instances) {
        if (!proceed(progress, done, scene->voxelCount))
            return failure({}, "cancelled");
        if (!addVoxInstance(edit, instance))
            return failureIn(path, fmt::format("a model lies outside the limits of a level, {} to {}",
                                               VoxelMap::limits.min.x, VoxelMap::limits.max.x - 1));
        done += instance.model.voxels.size() / 4;
    }
    Level level{.voxels = std::move(edit).finish()};
    MaterialFilter used;
    for (const VoxelMap::Entry& entry : level.voxels.chunks())
        used |= entry.chunk->materials();
    for (int id = 1; id <= mostMaterials; ++id) {
        if (used[id])
            level.materials.push_back(
                {fmt::format("color_{}", id), static_cast<MaterialId>(id), scene->palette[id]});
    }
    if (level.materials.empty())
        return failureIn(path, "the file has no visible voxels");
    return level;
}

} // namespace waywright
