#include "core/worlds/planet/navigation/nearest_shore.h"

#include "core/navigation/nearest_place.h"

namespace waywright {
namespace {

/// All three are of length 1.
glm::dvec3 nearestOnArc(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& goal)
{
    const glm::dvec3 pole = glm::cross(from, to);
    const glm::dvec3 foot = glm::cross(glm::cross(pole, goal), pole);
    if (glm::dot(glm::cross(from, foot), pole) > 0 && glm::dot(glm::cross(foot, to), pole) > 0)
        return glm::normalize(foot);
    return glm::dot(from, goal) >= glm::dot(to, goal) ? from : to;
}

} // namespace

std::optional<glm::dvec3> nearestOnLandMass(const LandMesh& mesh, const glm::dvec3& from,
                                            const glm::dvec3& goal)
{
    const auto start = mesh.place(from);
    const glm::dvec3 target = glm::normalize(goal);
    if (!start || !std::isfinite(glm::length(target)))
        return std::nullopt;
    const LandMesh::Graph& graph = mesh.graph();
    const std::size_t landMass = graph.islandOf(start->polygon);
    if (mesh.landMassAt(target) == landMass)
        return target;

    const auto startOf = [&](EdgeId edge) { return glm::normalize(glm::dvec3(graph.sides[edge].from)); };
    NearestPlace nearest(glm::normalize(from), target);
    PolygonId holder = noPolygon;
    for (EdgeId edge = 0; edge < graph.sides.size(); ++edge) {
        const LandMesh::Graph::Side& wall = graph.sides[edge];
        if (wall.twin != noEdge || graph.islandOf(wall.polygon) != landMass)
            continue;
        const glm::dvec3 point = nearestOnArc(startOf(edge), startOf(wall.next), target);
        nearest.consider(point);
        holder = nearest.place() == point ? wall.polygon : holder;
    }
    if (!nearest.place())
        return std::nullopt;

    // A point on a wall may round to either side of it.
    glm::dvec3 middle(0);
    for (EdgeId edge = graph.firstEdges[holder]; edge < graph.firstEdges[holder + 1]; ++edge)
        middle += startOf(edge);
    for (const double share : {0.001, 0.01, 0.1, 1.0}) {
        if (const glm::dvec3 inside = glm::mix(*nearest.place(), glm::normalize(middle), share);
            mesh.landMassAt(inside) == landMass)
            return inside;
    }
    return std::nullopt;
}

} // namespace waywright
