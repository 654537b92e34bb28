#include "core/navigation/navmesh/mesh_route.h"

#include "core/navigation/navmesh/draping.h"
#include "core/navigation/navmesh/search_aids.h"
#include "core/navigation/shortcuts.h"

namespace waywright {

namespace {

/// How far along the line from `from` to `to` it first meets an edge.
double shareAtEdge(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& start,
                   const glm::dvec2& end)
{
    const glm::dvec2 line = to - from;
    if (const double slant = crossOf(line, end - start); slant != 0)
        return crossOf(start - from, end - start) / slant;
    return from == to
               ? 0
               : std::min(glm::dot(start - from, line), glm::dot(end - from, line)) / glm::dot(line, line);
}

} // namespace

MeshQuery::MeshQuery(const NavMesh& onMesh, const MeshPlace& start, const MeshPlace& end)
    : mesh(onMesh), from(start), to(end), goal(onLattice(end.point)),
      goalOrder(mesh.graph().orders[end.polygon]),
      cheapest(mesh.aids().cheapest[mesh.polygons()[start.polygon].region])
{
    for (const std::uint32_t index : mesh.aids().linkArcs) {
        const NavMesh::Arc& arc = mesh.arcs()[index];
        const glm::dvec2 entry = onLattice(arc.from.point);
        const glm::dvec2 exit = onLattice(arc.to.point);
        if (mayUse(arc) && lengthOf(arc) < glm::distance(entry, exit))
            shortcuts.push_back(
                {entry, exit, lengthOf(arc), lengthOf(arc) + glm::distance(exit, glm::dvec2(goal))});
    }
    settleShortcuts(shortcuts, [](const Shortcut& first, const Shortcut& second) {
        return first.length + glm::distance(first.to, second.from);
    });
    std::erase_if(shortcuts, [this](const Shortcut& shortcut) {
        return shortcut.rest >= glm::distance(shortcut.from, glm::dvec2(goal));
    });
}

double MeshQuery::lengthOf(const NavMesh::Arc& arc) const
{
    return arc.link >= 0 ? arc.cost / cheapest * latticeUnit
                         : glm::length(glm::dvec2(onLattice(arc.to.point) - onLattice(arc.from.point)));
}

bool MeshQuery::mayUse(const NavMesh::Arc& arc) const
{
    const auto regionOf = [this](const MeshPlace& place) { return mesh.polygons()[place.polygon].region; };
    return regionOf(arc.from) <= regionOf(from) && regionOf(arc.to) >= regionOf(to);
}

PathResult MeshQuery::pathAlong(const MeshRoute& route) const
{
    PathResult path{.found = !route.legs.empty(), .expanded = route.expanded};
    if (!path.found) {
        path.reason =
            route.cancelled ? "the search was cancelled" : "no way leads from the start to the goal";
        return path;
    }

    const std::span<const NavMesh::Edge> sides = mesh.edges();
    const auto endAt = [&](const glm::dvec3& point) {
        if (!path.points.empty() && glm::distance(path.points.back(), point) < 1e-3)
            path.points.pop_back();
        path.points.push_back(point);
    };
    path.points.reserve(route.legs.size() + 1);
    glm::dvec2 here = inLatticeUnits(from.point);
    std::size_t entry = 0;
    for (const MeshRoute::Leg& leg : route.legs) {
        if (leg.arc != nullptr) {
            endAt(leg.arc->from.point);
            path.crossings.push_back({path.points.size(), leg.arc->kind});
            path.points.push_back(leg.arc->to.point);
            path.cost += leg.arc->cost;
            here = onLattice(leg.arc->to.point);
            continue;
        }
        const glm::dvec2 there = &leg == &route.legs.back() ? inLatticeUnits(to.point) : leg.to;
        const double length = glm::distance(here, there) / latticeUnit;
        Draping draping(mesh, here, there);
        PolygonId polygon = leg.polygon;
        double reached = 0;
        for (; entry < leg.endOfEntries; ++entry) {
            const NavMesh::Edge& side = sides[route.entries[entry]];
            const double share =
                std::clamp(shareAtEdge(here, there, side.from, sides[side.next].from), reached, 1.0);
            draping.goThrough(polygon, share);
            // Only the change is added, so that a way at one cost is exactly that times its length.
            path.cost +=
                (mesh.polygons()[polygon].cost - mesh.polygons()[side.polygon].cost) * share * length;
            polygon = side.polygon;
            reached = share;
        }
        draping.goThrough(polygon, 1);
        path.cost += mesh.polygons()[polygon].cost * length;
        const std::size_t known = path.points.size();
        draping.addPointsTo(path.points);
        if (known > 0 && known < path.points.size() &&
            glm::distance(path.points[known - 1], path.points[known]) < 1e-3)
            path.points.erase(path.points.begin() + static_cast<std::ptrdiff_t>(known));
        here = there;
    }
    if (glm::distance(path.points.front(), from.point) < 1e-3) {
        path.points.front() = from.point;
    } else {
        path.points.insert(path.points.begin(), from.point);
        for (Crossing& crossing : path.crossings)
            ++crossing.end;
    }
    if (!path.crossings.empty() && path.crossings.back().end + 1 == path.points.size() &&
        path.points.back() != to.point)
        path.points.push_back(to.point);
    else
        endAt(to.point);
    return path;
}

} // namespace waywright
