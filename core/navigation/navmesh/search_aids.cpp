#include "core/navigation/navmesh/search_aids.h"

namespace waywright {

NavMesh::SearchAids::SearchAids(const NavMesh& mesh, std::span<const std::vector<std::uint32_t>> regionsAfter)
    : cheapest(regionsAfter.size(), std::numeric_limits<double>::infinity())
{
    sides.reserve(mesh.edges().size());
    for (PolygonId id = 0; id < mesh.polygons().size(); ++id) {
        const Polygon& polygon = mesh.polygons()[id];
        cheapest[polygon.region] = std::min(cheapest[polygon.region], polygon.cost);
        for (EdgeId edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
            const Edge& plain = mesh.edges()[edge];
            sides.push_back(
                {.from = plain.from,
                 .twin = plain.twin,
                 .next = edge + 1 < polygon.endEdge ? edge + 1 : polygon.firstEdge,
                 .polygon = id,
                 .goalCount = plain.twin == noEdge ? 0 : std::numeric_limits<std::uint32_t>::max()});
        }
    }
    for (std::size_t region = 0; region < regionsAfter.size(); ++region) {
        for (const std::uint32_t next : regionsAfter[region])
            cheapest[region] = std::min(cheapest[region], cheapest[next]);
    }
    for (std::uint32_t arc = 0; arc < mesh.arcs().size(); ++arc) {
        if (mesh.arcs()[arc].link >= 0)
            linkArcs.push_back(arc);
    }
    findDeadEnds(mesh);
    findCorners();
    addStiles(mesh);
}

void NavMesh::SearchAids::addStiles(const NavMesh& mesh)
{
    if (std::ranges::adjacent_find(mesh.polygons(), std::not_equal_to(), &Polygon::cost) ==
        mesh.polygons().end())
        return;
    constexpr double spacing = 8 * latticeUnit;
    for (EdgeId edge = 0; edge < sides.size(); ++edge) {
        const glm::dvec2 along = sides[sides[edge].next].from - sides[edge].from;
        const auto gaps = static_cast<int>(std::ceil(glm::length(along) / spacing));
        for (int gap = 0; gap <= gaps && gaps > 1 && sides[edge].twin != noEdge; ++gap)
            stiles.push_back(
                {edge, sides[edge].from + LatticePoint(along * (static_cast<double>(gap) / gaps))});
    }
}

void NavMesh::SearchAids::findCorners()
{
    std::vector<EdgeId> fan;
    for (EdgeId wall = 0; wall < sides.size(); ++wall) {
        if (sides[wall].twin != noEdge)
            continue;
        fan.clear();
        for (EdgeId edge = wall; edge != noEdge; edge = sides[previousOf(edge)].twin)
            fan.push_back(edge);
        if (fan.size() > 1)
            addIfCorner(fan);
    }
}

void NavMesh::SearchAids::addIfCorner(std::span<const EdgeId> fan)
{
    const LatticePoint& at = sides[fan.front()].from;
    const auto directionOf = [&](std::size_t i) {
        return sides[i < fan.size() ? sides[fan[i]].next : previousOf(fan.back())].from - at;
    };
    const glm::dvec2 first = directionOf(0);
    const glm::dvec2 last = directionOf(fan.size());
    Corner corner{{first, first}, {last, last}};
    bool isPastHalfTurn = false;
    for (std::size_t i = 1; i <= fan.size(); ++i) {
        const double turn = crossOf(first, directionOf(i));
        corner.isFullTurn |=
            (isPastHalfTurn && turn >= 0) || (turn == 0 && glm::dot(first, glm::dvec2(directionOf(i))) > 0);
        isPastHalfTurn |= turn < 0 || corner.isFullTurn;
    }
    if (!isPastHalfTurn)
        return;
    // Less than a half turn may lie behind a door, or a path from within could turn there too.
    const auto shut = [&](Corner::Flank& flank, const Side& door, std::size_t i, double turn) {
        if (turn > 0 && door.goalCount < orders.size())
            flank = {flank.wall, directionOf(i), door.firstGoal, door.goalCount};
    };
    for (std::size_t i = 1, back = fan.size() - 1; i < fan.size(); ++i, --back) {
        shut(corner.right, sides[fan[i]], i, crossOf(first, directionOf(i)));
        shut(corner.left, sides[sides[fan[back]].twin], back, crossOf(directionOf(back), last));
    }
    for (const EdgeId edge : fan)
        sides[edge].corner = static_cast<std::uint32_t>(corners.size());
    corners.push_back(corner);
}

/// A portal that is a bridge of the polygons' graph has one run of the depth-first order behind it.
void NavMesh::SearchAids::findDeadEnds(const NavMesh& mesh)
{
    struct Call {
        PolygonId polygon;
        EdgeId entry;
        EdgeId next;
        std::uint32_t lowest;
        std::size_t arcs; ///< That start in it or behind it.
    };
    constexpr std::uint32_t unseen = std::numeric_limits<std::uint32_t>::max();
    orders.assign(mesh.polygons().size(), unseen);
    std::uint32_t count = 0;
    std::vector<Call> calls;
    std::vector<std::pair<EdgeId, std::size_t>> waysOut;
    const auto enter = [&](PolygonId polygon, EdgeId entry) {
        orders[polygon] = count++;
        calls.push_back({polygon, entry, mesh.polygons()[polygon].firstEdge, orders[polygon],
                         mesh.arcsFrom(polygon).size()});
    };
    for (PolygonId root = 0; root < orders.size(); ++root) {
        if (orders[root] != unseen)
            continue;
        enter(root, noEdge);
        for (;;) {
            Call& call = calls.back();
            if (call.next < mesh.polygons()[call.polygon].endEdge) {
                const EdgeId id = call.next++;
                const Edge& edge = mesh.edges()[id];
                if (edge.twin == noEdge || id == call.entry)
                    continue;
                if (orders[edge.across] == unseen)
                    enter(edge.across, edge.twin);
                else
                    call.lowest = std::min(call.lowest, orders[edge.across]);
                continue;
            }
            if (calls.size() == 1)
                break;
            const Call done = call;
            calls.pop_back();
            calls.back().lowest = std::min(calls.back().lowest, done.lowest);
            calls.back().arcs += done.arcs;
            if (done.lowest < orders[done.polygon])
                continue;
            const std::uint32_t behind = count - done.lowest;
            if (Side& in = sides[sides[done.entry].twin]; done.arcs == 0)
                std::tie(in.firstGoal, in.goalCount) = std::pair(done.lowest, behind);
            std::tie(sides[done.entry].firstGoal, sides[done.entry].goalCount) =
                std::pair(count, 0U - behind);
            waysOut.emplace_back(done.entry, done.arcs);
        }
        for (const auto& [edge, arcs] : waysOut) {
            if (arcs != calls.back().arcs)
                std::tie(sides[edge].firstGoal, sides[edge].goalCount) = std::pair(0U, unseen);
        }
        waysOut.clear();
        calls.clear();
    }
}

} // namespace waywright
