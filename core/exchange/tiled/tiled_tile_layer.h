#pragma once

#include "core/exchange/tiled/tiled_pictures.h"

namespace waywright {

/// A backdrop that draws a layer's tiles as Tiled does. Nothing if none of them has a picture.
std::optional<SideShape> shapeOfTileLayer(const TiledMap& map, const TiledLayer& layer,
                                          TiledPictures& pictures);

} // namespace waywright
