#include "core/navigation/navmesh/mesh_surface.h"

#include "core/navigation/intervals/portal_walk.h"
#include "core/navigation/navmesh/mesh_body.h"

namespace waywright {

namespace {

/// A point of a path may have been rounded to the lattice.
constexpr double latticeTolerance = 2;

auto walkFrom(const NavMesh& mesh, const glm::dvec2& origin)
{
    return PortalWalk(
        mesh.graph(), [origin](const LatticePoint& vertex) { return glm::dvec2(vertex) - origin; },
        latticeTolerance);
}

} // namespace

double MeshSurface::tolerance() const
{
    return latticeTolerance / m_latticePerUnit;
}

double MeshSurface::groundAt(PolygonId polygon, const glm::dvec3& point) const
{
    const glm::dvec2 plan = planOf(point);
    const double height = m_mesh.heightAt(polygon, plan);
    return m_frame.hasPlatforms() ? m_frame.toUnits(offLattice(plan, height)).y
                                  : m_frame.scale().toUnits(height);
}

/// On the edge of a step a point may have either height, and a storey is farther away than that.
bool MeshSurface::isOnFloorOf(PolygonId polygon, const glm::dvec3& point) const
{
    return std::abs(groundAt(polygon, point) - point.y) <
           m_frame.scale().size * (std::ceil(m_mesh.source().agent.height) + 0.5);
}

std::optional<SurfacePoint> MeshSurface::locate(const SurfacePoint& guess) const
{
    if (guess.polygon < m_mesh.polygons().size() &&
        walkFrom(m_mesh, planOf(guess.point)).holds(guess.polygon, {0, 0}) &&
        isOnFloorOf(guess.polygon, guess.point))
        return guess;
    const auto near = nearestTo(guess.point);
    return near && glm::length(flattened(near->point - guess.point)) <= tolerance()
               ? std::optional(SurfacePoint{guess.point, near->polygon})
               : std::nullopt;
}

std::optional<SurfacePoint> MeshSurface::nearestTo(const glm::dvec3& point) const
{
    const auto place = m_mesh.place(m_frame.toVoxels(point));
    return place ? std::optional(SurfacePoint{m_frame.toUnits(place->point), place->polygon}) : std::nullopt;
}

SurfacePoint MeshSurface::slide(const SurfacePoint& from, const glm::dvec3& step) const
{
    const auto end = walkFrom(m_mesh, planOf(from.point)).slide(from.polygon, planOf(step));
    glm::dvec3 point = from.point + glm::dvec3(end.at.x, 0, end.at.y) / m_latticePerUnit;
    point.y = groundAt(end.polygon, point);
    return {point, end.polygon};
}

bool MeshSurface::isClear(const SurfacePoint& from, const glm::dvec3& to) const
{
    const PolygonId end = walkFrom(m_mesh, planOf(from.point)).cast(from.polygon, planOf(to - from.point));
    return end != noPolygon && isOnFloorOf(end, to);
}

double MeshSurface::riseAhead(const SurfacePoint& from, const glm::dvec3& direction) const
{
    if (m_mesh.isFlat(from.polygon))
        return 0;
    return std::max(0.0, slide(from, direction * (m_frame.scale().size / 2)).point.y - from.point.y);
}

std::optional<glm::dvec3> MeshSurface::landingAhead(const SurfacePoint& from,
                                                    const glm::dvec3& direction) const
{
    constexpr double leastCosine = 0.6;
    const double size = m_frame.scale().size;
    const double radius = MeshBody(m_mesh.source().agent).radius / m_latticePerUnit;
    const NavMesh::Arc* nearest = nullptr;
    double leastGap = size + tolerance();
    const auto consider = [&](PolygonId polygon) {
        for (const NavMesh::Arc& arc : m_mesh.arcsFrom(polygon)) {
            const double gap = glm::length(flattened(arc.from.point * size - from.point));
            if (arc.link < 0 && gap < leastGap &&
                glm::dot(glm::normalize(flattened(arc.to.point - arc.from.point)), direction) > leastCosine) {
                leastGap = gap;
                nearest = &arc;
            }
        }
    };
    consider(from.polygon);
    for (const NavMesh::Edge& edge : m_mesh.edgesOf(from.polygon)) {
        if (const PolygonId across = m_mesh.polygonAcross(edge); across != noPolygon)
            consider(across);
    }
    if (nearest == nullptr)
        return std::nullopt;

    // Straight on, if that ends on the ledge's own ground.
    const glm::dvec3 landing = m_frame.toUnits(nearest->to.point);
    const glm::dvec3 over = glm::normalize(flattened(nearest->to.point - nearest->from.point));
    glm::dvec3 straightOn = from.point + direction * (2 * (radius + tolerance()) / glm::dot(over, direction));
    straightOn.y = landing.y;
    return isClear({landing, nearest->to.polygon}, straightOn) &&
                   groundAt(nearest->to.polygon, straightOn) == landing.y
               ? straightOn
               : landing;
}

} // namespace waywright
