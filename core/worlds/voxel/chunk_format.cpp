#include "core/worlds/voxel/chunk_format.h"

#include "core/base/hash.h"
#include "core/storage/files/packed_file.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// A flag for the root, a byte for each of 37,449 branches, and one for each voxel.
constexpr std::size_t largestOctree = 1 + 37449 + Octree::side * Octree::side * Octree::side;
constexpr PackedFormat chunkFormat{"WWCK", "chunk", largestOctree};

} // namespace

std::string encodeChunk(const Chunk& chunk)
{
    return chunkFormat.pack(chunk.octree().serialize());
}

Result<ChunkPtr> decodeChunk(std::string_view bytes, const std::string& file)
{
    const auto octree = chunkFormat.unpack(bytes, file);
    if (!octree)
        return failure(octree.error());
    auto tree = Octree::deserialize(*octree);
    if (!tree)
        return chunkFormat.damaged(file, "its octree is malformed");
    return std::make_shared<const Chunk>(std::move(*tree));
}

std::string chunkFileName(const ChunkCoord& coord, const Chunk& chunk)
{
    return fmt::format("{}_{}_{}-{:016x}.chunk", coord.x, coord.y, coord.z,
                       Hasher().addBytes(chunk.octree().serialize()).value());
}

} // namespace waywright
