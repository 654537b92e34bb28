#pragma once

#include "core/formats/exchange/tiled/tiled_node.h"

namespace waywright {

/// The `count` global ids in the data of `holder`, which is `layer` or one of its chunks, in any encoding.
/// Nothing is unpacked beyond them.
std::vector<std::uint32_t> decodeTileData(const TiledNode& layer, const TiledNode& holder, std::size_t count);

} // namespace waywright
