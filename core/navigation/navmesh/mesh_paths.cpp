#include "core/navigation/navmesh/mesh_paths.h"

#include "core/navigation/navmesh/any_angle.h"
#include "core/navigation/navmesh/mesh_figures.h"
#include "core/navigation/navmesh/polygon_search.h"
#include "core/navigation/navmesh/search_aids.h"
#include "core/navigation/nearest_place.h"

namespace waywright {
namespace {

/// The points given may lie off the lattice by this much between them, in voxels.
constexpr double offLatticeSlack = 2e-3;

/// Gives a bound on the length of any way that takes an arc.
auto boundsByArc(const MeshQuery& query)
{
    const glm::dvec2 start = onLattice(query.from.point);
    const auto toEndOf = [&query, start](const NavMesh::Arc& arc, double atMost) {
        return std::min(atMost, glm::distance(start, glm::dvec2(onLattice(arc.from.point)))) +
               query.lengthOf(arc);
    };
    // After a shortcut, any arc could be right at hand.
    double pastFirstLink = HUGE_VAL;
    for (const std::uint32_t link : query.mesh.aids().linkArcs)
        pastFirstLink = std::min(pastFirstLink, toEndOf(query.mesh.arcs()[link], HUGE_VAL));
    return [&query, toEndOf, pastFirstLink](const NavMesh::Arc& arc) {
        return toEndOf(arc, pastFirstLink) + query.boundFrom(onLattice(arc.to.point));
    };
}

/// A ledge is crossed from cell to cell, and a way over another point of it could be shorter.
bool mayLedgeHide(const MeshQuery& query, double cost)
{
    return std::ranges::any_of(query.mesh.arcs(), [&, boundBy = boundsByArc(query)](const NavMesh::Arc& arc) {
        return arc.link < 0 && query.mayUse(arc) &&
               query.costOf(boundBy(arc) - 2 * query.lengthOf(arc)) < cost;
    });
}

double lengthOfRoute(const MeshQuery& query, const MeshRoute& route)
{
    double length = 0;
    glm::dvec2 here = onLattice(query.from.point);
    for (const MeshRoute::Leg& leg : route.legs) {
        length += leg.arc != nullptr ? query.lengthOf(*leg.arc) : glm::distance(here, leg.to);
        here = leg.arc != nullptr ? glm::dvec2(onLattice(leg.arc->to.point)) : leg.to;
    }
    return length;
}

} // namespace

PathResult findMeshPath(const NavMesh& mesh, const PathQuery& query)
{
    const auto from = mesh.place(query.from);
    if (!from)
        return {.reason = "the start " + from.error().message};
    const auto to = mesh.place(query.to);
    if (!to)
        return {.reason = "the goal " + to.error().message};
    const std::uint32_t fromRegion = mesh.polygons()[from->polygon].region;
    const std::uint32_t toRegion = mesh.polygons()[to->polygon].region;
    if (!mesh.leadsTo(fromRegion, toRegion))
        return {.reason = std::string("no way leads from the start's region to the goal's") +
                          (mesh.leadsTo(toRegion, fromRegion) ? ", though one leads back" : "")};

    const MeshQuery ends(mesh, *from, *to);
    if (query.trace != nullptr)
        *query.trace = {.goal = pointFigure("point", to->point)};
    const bool isShortest = query.settings.algorithm == Algorithm::AnyAngle;
    const MeshRoute route =
        (isShortest ? searchIntervals : searchPolygons)(ends, query.trace, query.progress);
    PathResult path = ends.pathAlong(route);
    if (query.trace != nullptr)
        query.trace->found = path.found;
    if (!path.found)
        return path;
    const auto costsNoMoreThan = [&](double length) {
        return path.cost <= ends.costOf(length + offLatticeSlack * latticeUnit);
    };
    path.isOnCheapestGround = costsNoMoreThan(lengthOfRoute(ends, route));
    const bool isStraight = route.legs.size() == 1 && ends.shortcuts.empty();
    const NavSource& source = mesh.source();
    const bool hasSquareCorners = source.settings.fill == MeshSettings::Fill::Rectangles &&
                                  source.agent.radius > 0 && source.agent.radius <= 0.5;
    path.optimal =
        path.isOnCheapestGround && (isStraight || (isShortest && source.settings.tolerance == 0 &&
                                                   !hasSquareCorners && !mayLedgeHide(ends, path.cost)));
    return path;
}

std::optional<glm::dvec3> nearestReachableOn(const NavMesh& mesh, const glm::dvec3& from,
                                             const glm::dvec3& goal)
{
    if (!mesh.place(from) || !std::isfinite(glm::length(goal)))
        return std::nullopt;
    const std::vector<bool> isReached = mesh.regionsReachedFrom(std::span(&from, 1));
    const glm::dvec2 target = inLatticeUnits(goal);
    // No cell of a polygon is nearer than the polygon's box is in plan.
    std::vector<std::pair<double, PolygonId>> byBound;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        if (!isReached[mesh.polygons()[polygon].region])
            continue;
        LatticePoint low = mesh.edgesOf(polygon).front().from;
        LatticePoint high = low;
        for (const NavMesh::Edge& edge : mesh.edgesOf(polygon)) {
            low = glm::min(low, edge.from);
            high = glm::max(high, edge.from);
        }
        byBound.emplace_back(glm::distance(target, glm::clamp(target, glm::dvec2(low), glm::dvec2(high))) /
                                 latticeUnit,
                             polygon);
    }
    NearestPlace nearest(from, goal);
    std::ranges::make_heap(byBound, std::greater());
    for (; !byBound.empty() && byBound.front().first <= nearest.distance(); byBound.pop_back()) {
        std::ranges::pop_heap(byBound, std::greater());
        mesh.forEachCellOf(byBound.back().second,
                           [&](const glm::ivec3& cell) { nearest.consider(footOf(cell)); });
    }
    return nearest.place();
}

} // namespace waywright
