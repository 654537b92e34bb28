#pragma once

#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

// A subject counts a shape's vertices through all its rings, the outline first.

struct VertexPlace {
    std::size_t ring = 0;
    std::size_t point = 0;
};

int vertexCountIn(const SideShape& shape);

/// The shape must have that vertex.
VertexPlace placeOfVertex(const SideShape& shape, int index);

/// A hole that would be left with no inside goes whole. Gives the vertex to select next, or -1 for none.
int eraseVertex(SideShape& shape, int index);

} // namespace waywright
