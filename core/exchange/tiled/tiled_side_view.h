#pragma once

#include "core/exchange/tiled/tiled_pictures.h"
#include "core/exchange/tiled/tiled_roles.h"
#include "core/level/level.h"

namespace waywright {

/// A layer's tiles are drawn by one backdrop and merged by kind, and each object is a shape of its own.
Level sideViewOf(const TiledMap& map, const TiledRoles& roles, TiledPictures& pictures, Progress* progress);

/// What one layer covers, by kind, with no pictures.
std::vector<SideShape> plainShapesOf(const TiledMap& map, const TiledLayer& layer, const TiledRoles& roles);

} // namespace waywright
