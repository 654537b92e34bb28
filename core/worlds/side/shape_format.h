#pragma once

#include "core/storage/yaml/field.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// Without the bytes of their images.
std::vector<SideShape> readShapes(const Field& list);
Data writeShapes(const std::vector<SideShape>& shapes);

constexpr std::string_view shapeImageFolder = "images/";

/// A path in that folder, after the file `name`. It ends in a hash of the bytes, so two images never share
/// one.
std::string shapeImageFileFor(std::string_view name, std::string_view bytes);

} // namespace waywright
