#pragma once

#include "core/base/result.h"
#include "core/voxel/chunk.h"

namespace waywright {

constexpr std::size_t largestChunkFile = 1 << 20;

/// One chunk on its own, compressed and checksummed. The layout is in docs/formats.md.
std::string encodeChunk(const Chunk& chunk);

/// `file` is for errors.
Result<ChunkPtr> decodeChunk(std::string_view bytes, const std::string& file);

/// Its place and a hash of its voxels, so that a new version never overwrites an old one.
std::string chunkFileName(const ChunkCoord& coord, const Chunk& chunk);

} // namespace waywright
