#include "core/formats/chunk_format.h"

#include "core/base/hash.h"

#include <fmt/core.h>
#include <zstd.h>

namespace waywright {
namespace {

constexpr std::string_view chunkMagic = "WWCK";
constexpr char chunkVersion = 1;

/// A flag for the root, a byte for each of 37,449 branches, and one for each voxel.
constexpr std::size_t largestOctree = 1 + 37449 + Octree::side * Octree::side * Octree::side;

} // namespace

std::string encodeChunk(const Chunk& chunk)
{
    const std::string octree = chunk.octree().serialize();
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(octree.size()), '\0');
    frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), octree.data(), octree.size()));
    return std::string(chunkMagic) + chunkVersion + frame;
}

Result<ChunkPtr> decodeChunk(std::string_view bytes, const std::string& file)
{
    if (!bytes.starts_with(chunkMagic) || bytes.size() == chunkMagic.size())
        return failure({file}, "this is not a Waywright chunk");
    if (const auto version = static_cast<unsigned char>(bytes[chunkMagic.size()]); version != chunkVersion)
        return failure({file},
                       fmt::format("this chunk is in format {}, which this Waywright cannot read", version));
    bytes.remove_prefix(chunkMagic.size() + 1);

    std::string octree(largestOctree, '\0');
    const std::size_t size = ZSTD_decompress(octree.data(), octree.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0)
        return failure({file}, fmt::format("this chunk is damaged ({})", ZSTD_getErrorName(size)));
    auto tree = Octree::deserialize(std::string_view(octree).substr(0, size));
    if (!tree)
        return failure({file}, "this chunk is damaged (its octree is malformed)");
    return std::make_shared<const Chunk>(std::move(*tree));
}

std::string chunkFileName(const ChunkCoord& coord, const Chunk& chunk)
{
    return fmt::format("{}_{}_{}-{:016x}.chunk", coord.x, coord.y, coord.z,
                       Hasher().addBytes(chunk.octree().serialize()).value());
}

} // namespace waywright
