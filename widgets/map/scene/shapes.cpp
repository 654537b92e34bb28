#include "widgets/map/scene/shapes.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace waywright {
namespace {

void addTriangle(ShapeMesh& mesh, const std::array<glm::vec3, 3>& corners, float shade)
{
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (glm::length(normal) < 1e-9F)
        return;
    for (const glm::vec3& corner : corners)
        mesh.push_back({corner, {glm::normalize(normal), shade}});
}

void addQuad(ShapeMesh& mesh, const std::array<glm::vec3, 4>& corners, float shade = 1)
{
    addTriangle(mesh, {corners[0], corners[1], corners[2]}, shade);
    addTriangle(mesh, {corners[0], corners[2], corners[3]}, shade);
}

void addBox(ShapeMesh& mesh, const glm::vec3& min, const glm::vec3& max, float shade)
{
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 u(0);
        glm::vec3 v(0);
        u[(axis + 1) % 3] = (max - min)[(axis + 1) % 3];
        v[(axis + 2) % 3] = (max - min)[(axis + 2) % 3];
        addQuad(mesh, {min, min + v, min + u + v, min + u}, shade);
        addQuad(mesh, {max, max - u, max - u - v, max - v}, shade);
    }
}

/// Turns an outline of radii and heights, listed from the bottom up, about the Y axis.
void addTurned(ShapeMesh& mesh, const std::vector<glm::vec2>& outline, int sides, float shade = 1)
{
    const auto at = [&](const glm::vec2& point, int side) {
        const float angle =
            2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
        return glm::vec3(point.x * std::cos(angle), point.y, -point.x * std::sin(angle));
    };
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        for (int side = 0; side < sides; ++side)
            addQuad(mesh,
                    {at(outline[i], side), at(outline[i], side + 1), at(outline[i + 1], side + 1),
                     at(outline[i + 1], side)},
                    shade);
    }
}

} // namespace

ShapeMesh unitSquare()
{
    ShapeMesh mesh;
    addQuad(mesh, {{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}});
    return mesh;
}

ShapeMesh unitBox()
{
    ShapeMesh mesh;
    addBox(mesh, glm::vec3(0), glm::vec3(1), 1);
    return mesh;
}

ShapeMesh figureShape()
{
    ShapeMesh mesh;
    addTurned(mesh,
              {{0.5, 0},
               {0.5, 0.08},
               {0.36, 0.36},
               {0.42, 0.58},
               {0.16, 0.66},
               {0.34, 0.74},
               {0.36, 0.88},
               {0.22, 0.97},
               {0, 1}},
              10);
    addBox(mesh, {0.15, 0.78, -0.26}, {0.44, 0.87, 0.26}, 0.15F);
    addTriangle(mesh, {{{0.62, 0.04, 0.38}, {1.3, 0.04, 0}, {0.62, 0.04, -0.38}}}, 1.15F);
    return mesh;
}

ShapeMesh roofShape()
{
    ShapeMesh mesh;
    for (const float side : {0.5F, -0.5F}) {
        addQuad(mesh, {{{-side, 0, side}, {side, 0, side}, {side, 1, 0}, {-side, 1, 0}}});
        addTriangle(mesh, {{{side, 0, side}, {side, 0, -side}, {side, 1, 0}}}, 0.85F);
    }
    return mesh;
}

ShapeMesh treeShape()
{
    ShapeMesh mesh;
    addTurned(mesh, {{0.16, -0.1}, {0, 0.8}}, 4, 0.45F);
    addTurned(mesh, {{0.5, 0.16}, {0, 0.8}}, 7);
    addTurned(mesh, {{0.36, 0.5}, {0, 1}}, 7, 1.15F);
    return mesh;
}

ShapeMesh pinShape()
{
    ShapeMesh mesh;
    addTurned(mesh, {{0, 0}, {0.5, 0.72}, {0, 1}}, 6);
    return mesh;
}

} // namespace waywright
