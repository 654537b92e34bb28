#pragma once

#include "widgets/map/scene/drawables.h"
#include "widgets/worlds/side/image_atlas.h"
#include <map>

namespace waywright {

/// How a side view's shapes look.
struct ShapeArt {
    std::vector<FlatTriangle> triangles; ///< From the back to the front.
    Overlay marks;                       ///< Edges, and where outlines cross themselves.
};

/// The art of each shape over one atlas, by the shape's name.
using DrawnShapes = std::map<std::string, std::shared_ptr<const std::pair<SideShape, ShapeArt>>>;

/// It draws only the shapes that `drawn` does not have as they are, and brings `drawn` up to date.
ShapeArt artOfShapes(std::span<const SideShape> shapes, const ImageAtlas& atlas, DrawnShapes& drawn);

void markCrossings(Overlay& overlay, std::span<const Ring> rings, const QString& name);

} // namespace waywright
