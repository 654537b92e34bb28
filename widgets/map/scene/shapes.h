#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <vector>

namespace waywright {

struct ShapeVertex {
    glm::vec3 position;
    glm::vec4 normal; ///< The fourth number darkens the instance's colour.
};

/// Counter-clockwise triangles, three vertices each.
using ShapeMesh = std::vector<ShapeVertex>;

ShapeMesh unitSquare();
ShapeMesh unitBox();

/// A pawn with a visor and a pointer at its feet, both toward +X.
ShapeMesh figureShape();
ShapeMesh pinShape();
ShapeMesh roofShape();
ShapeMesh treeShape();

} // namespace waywright
