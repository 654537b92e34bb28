#pragma once

#include "core/storage/yaml/field.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

// Without the bytes of their files.
ShapeImage readShapeImage(const Field& field);
TileLayer readTileLayer(const Field& map);

Data writeShapeImage(const ShapeImage& image);
Data writeTileLayer(const TileLayer& layer);

} // namespace waywright
