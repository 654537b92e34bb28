#pragma once

#include "core/exchange/tiled/tiled_node.h"

#include <functional>

namespace waywright {

using TileVisit = std::function<void(std::size_t cell, std::uint32_t globalId)>;

/// Visits those of the `count` cells in the data of `holder` that are not 0. That is `layer` or one of its
/// chunks, in any encoding. The data is unpacked a block at a time, and never far beyond `count`.
void forEachTileIn(const TiledNode& layer, const TiledNode& holder, std::size_t count,
                   const TileVisit& visit);

} // namespace waywright
