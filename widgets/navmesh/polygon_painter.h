#pragma once

#include "core/navigation/navmesh/nav_mesh.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

/// Lays polygons of a navmesh on the ground. Once it has drawn as much as a view can bear, it only fills them
/// from corner to corner, so the ones that matter most should come first.
class PolygonPainter {
public:
    /// Nothing is drawn above `top`.
    PolygonPainter(const NavMesh& mesh, int top, Overlay& overlay)
        : m_mesh(mesh), m_top(top), m_overlay(overlay)
    {
    }

    void fill(PolygonId polygon, const glm::vec4& color);
    void fillCells(PolygonId polygon, const glm::vec4& color);
    void drawWalls(PolygonId polygon, const glm::vec4& color, float width);
    void drawPortals(PolygonId polygon, const glm::vec4& color, float width);

    [[nodiscard]] bool hasRoomForDetail() const;

private:
    /// In lattice units.
    using Corners = std::vector<glm::dvec2>;

    [[nodiscard]] Corners cornersOf(PolygonId polygon) const;
    void addFan(std::span<const glm::dvec3> corners, const glm::vec4& color);
    void fillByCorners(PolygonId polygon, const glm::vec4& color);
    void fillRow(PolygonId polygon, const Corners& row, double middle, const glm::vec4& color);
    void drawEdge(PolygonId polygon, std::size_t side, const glm::vec4& color, float width);

    const NavMesh& m_mesh;
    int m_top;
    Overlay& m_overlay;
};

} // namespace waywright
