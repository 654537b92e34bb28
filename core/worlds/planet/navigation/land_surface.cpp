#include "core/worlds/planet/navigation/land_surface.h"

#include "core/navigation/intervals/portal_walk.h"

namespace waywright {

namespace {

/// The plane that touches the sphere through a point, as seen from the centre. Great circles are straight
/// on it.
class GnomonicChart {
public:
    explicit GnomonicChart(const glm::dvec3& origin)
        : m_origin(origin), m_height(glm::length(origin)), m_up(origin / m_height),
          m_across(glm::normalize(
              glm::cross(std::abs(m_up.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0), m_up))),
          m_left(glm::cross(m_up, m_across))
    {
    }

    /// Whether a direction is in the half of the sphere that it shows.
    [[nodiscard]] bool shows(const glm::dvec3& direction) const { return glm::dot(direction, m_up) > 0; }

    glm::dvec2 operator()(const glm::dvec3& direction) const
    {
        return flatten(direction) * (m_height / glm::dot(direction, m_up));
    }

    [[nodiscard]] glm::dvec2 flatten(const glm::dvec3& step) const
    {
        return {glm::dot(step, m_across), glm::dot(step, m_left)};
    }

    [[nodiscard]] glm::dvec3 directionAt(const glm::dvec2& point) const
    {
        return m_origin + m_across * point.x + m_left * point.y;
    }

private:
    glm::dvec3 m_origin;
    double m_height;
    glm::dvec3 m_up;
    glm::dvec3 m_across;
    glm::dvec3 m_left;
};

} // namespace

std::optional<SurfacePoint> LandSurface::locate(const SurfacePoint& guess) const
{
    const LandMesh::Graph& graph = m_mesh->graph();
    const GnomonicChart chart(guess.point);
    if (guess.polygon < graph.orders.size() &&
        chart.shows(graph.sides[graph.firstEdges[guess.polygon]].from) &&
        PortalWalk(graph, chart, tolerance()).holds(guess.polygon, {0, 0}))
        return guess;
    if (const auto place = m_mesh->placeExactly(guess.point))
        return SurfacePoint{guess.point, place->polygon};
    // A path that brushes a shore can be a hair off the mesh.
    const auto near = nearestTo(guess.point);
    return near && glm::length(chart(near->point)) <= tolerance()
               ? std::optional(SurfacePoint{guess.point, near->polygon})
               : std::nullopt;
}

std::optional<SurfacePoint> LandSurface::nearestTo(const glm::dvec3& point) const
{
    const auto place = m_mesh->place(point);
    return place ? std::optional(
                       SurfacePoint{m_mesh->planet().groundAt(place->direction).point, place->polygon})
                 : std::nullopt;
}

SurfacePoint LandSurface::slide(const SurfacePoint& from, const glm::dvec3& step) const
{
    const GnomonicChart chart(from.point);
    const auto end = PortalWalk(m_mesh->graph(), chart, tolerance()).slide(from.polygon, chart.flatten(step));
    return end.at == glm::dvec2(0)
               ? from
               : SurfacePoint{m_mesh->planet().groundAt(chart.directionAt(end.at)).point, end.polygon};
}

bool LandSurface::isClear(const SurfacePoint& from, const glm::dvec3& to) const
{
    const GnomonicChart chart(from.point);
    return chart.shows(to) &&
           PortalWalk(m_mesh->graph(), chart, tolerance()).cast(from.polygon, chart(to)) != noPolygon;
}

double LandSurface::tolerance() const
{
    return 4 * m_mesh->planet().seaLevel() / cubeReach;
}

} // namespace waywright
