#pragma once

#include "widgets/map/scene/drawables.h"
#include "widgets/worlds/side/image_atlas.h"

namespace waywright {

/// How a side view's shapes look.
struct ShapeArt {
    std::vector<FlatTriangle> triangles; ///< From the back to the front.
    Overlay marks;                       ///< Edges, and where outlines cross themselves.
};

ShapeArt artOfShapes(std::span<const SideShape> shapes, const ImageAtlas& atlas);

void markCrossings(Overlay& overlay, std::span<const Ring> rings, const QString& name);

} // namespace waywright
