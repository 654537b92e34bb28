#pragma once

#include "core/navigation/intervals/mesh_ids.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace waywright {

/// Convex polygons joined by portals, laid out for searching. `View` is their geometry, as seen from one
/// point: see `PlaneView`.
template <typename View>
struct PortalGraph {
    using Point = typename View::Point;
    static constexpr std::uint32_t noCorner = std::numeric_limits<std::uint32_t>::max();

    /// An edge, with all that a search asks of it in one place.
    struct Side {
        Point from{0};
        EdgeId twin = noEdge;
        EdgeId next = noEdge;
        PolygonId polygon = noPolygon;
        std::uint32_t corner = noCorner; ///< At `from`.
        std::uint32_t firstGoal = 0;
        std::uint32_t goalCount = 0;

        /// False for a wall, and for the only way into a part of the mesh that holds no link and not the
        /// goal.
        [[nodiscard]] bool isWorthCrossing(std::uint32_t goalOrder) const
        {
            return goalOrder - firstGoal < goalCount;
        }
    };

    /// A vertex that a path can turn round. Two storeys have two, though their x and z be the same.
    struct Corner {
        /// Where the ground round it ends on one side. If a dead end lies against the wall, such as the notch
        /// in a staircase wall, its door is as good as the wall while it stays shut.
        struct Flank {
            Point wall{0};
            Point door{0};
            std::uint32_t firstGoal = 0; ///< That opens the door.
            std::uint32_t goalCount = 0;

            [[nodiscard]] const Point& direction(std::uint32_t goalOrder) const
            {
                return goalOrder - firstGoal < goalCount ? wall : door;
            }
        };

        Flank right; ///< The ground lies from this one, turning left, up to the other.
        Flank left;
        bool isFullTurn = false; ///< Or more, as at the axis of a spiral stair.
    };

    /// The edges of a polygon go in one after another, turning left. Only the second of two twins need name
    /// the other.
    void addEdge(const Point& from, EdgeId twin)
    {
        const auto edge = static_cast<EdgeId>(sides.size());
        sides.push_back(
            {.from = from, .next = edge + 1, .polygon = static_cast<PolygonId>(firstEdges.size() - 1)});
        if (twin < edge)
            join(edge, twin);
    }

    void join(EdgeId edge, EdgeId twin)
    {
        sides[edge].twin = twin;
        sides[twin].twin = edge;
        sides[edge].goalCount = sides[twin].goalCount = std::numeric_limits<std::uint32_t>::max();
    }
    void endPolygon()
    {
        sides.back().next = firstEdges.back();
        firstEdges.push_back(static_cast<EdgeId>(sides.size()));
    }

    /// Adds the polygons and corners of a graph whose dead ends have not been found.
    void append(const PortalGraph& part);

    /// Adds the corner at the start of a wall, if that is one. False, with nothing added, if the ground round
    /// it goes on past an edge that `isJoinedLater`.
    template <typename IsJoinedLater>
    bool findCornerAt(EdgeId wall, IsJoinedLater isJoinedLater);

    void findCornerAt(EdgeId wall)
    {
        findCornerAt(wall, [](EdgeId) { return false; });
    }

    /// The last step, after all corners. `countArcs` gives the number of links that start in a polygon.
    template <typename CountArcs>
    void findDeadEnds(CountArcs countArcs);

    /// The same for all polygons that portals join.
    [[nodiscard]] std::size_t islandOf(PolygonId polygon) const
    {
        return std::ranges::upper_bound(islandStarts, orders[polygon]) - islandStarts.begin() - 1;
    }

    [[nodiscard]] EdgeId previousOf(EdgeId edge) const
    {
        if (edge > 0 && sides[edge - 1].next == edge)
            return edge - 1;
        EdgeId last = edge;
        while (sides[last].next != edge)
            ++last;
        return last;
    }

    std::vector<Side> sides; ///< By edge.
    std::vector<EdgeId> firstEdges{0};
    std::vector<Corner> corners;
    std::vector<std::uint32_t> orders;       ///< By polygon, its place in a depth-first walk.
    std::vector<std::uint32_t> islandStarts; ///< In that order.

private:
    /// Of the edge that leaves the same vertex, one polygon further left.
    [[nodiscard]] EdgeId leftOf(EdgeId edge) const { return sides[previousOf(edge)].twin; }

    void shutDoor(const Side& door);
};

template <typename View>
void PortalGraph<View>::append(const PortalGraph& part)
{
    const auto firstEdge = static_cast<EdgeId>(sides.size());
    const auto firstPolygon = static_cast<PolygonId>(firstEdges.size() - 1);
    const auto firstCorner = static_cast<std::uint32_t>(corners.size());
    sides.insert(sides.end(), part.sides.begin(), part.sides.end());
    for (Side& side : std::span(sides).subspan(firstEdge)) {
        // Without branches, which walls and portals in no order would defeat.
        side.twin += firstEdge * static_cast<EdgeId>(side.twin != noEdge);
        side.corner += firstCorner * static_cast<std::uint32_t>(side.corner != noCorner);
        side.next += firstEdge;
        side.polygon += firstPolygon;
    }
    for (const EdgeId end : std::span(part.firstEdges).subspan(1))
        firstEdges.push_back(firstEdge + end);
    corners.insert(corners.end(), part.corners.begin(), part.corners.end());
}

template <typename View>
template <typename IsJoinedLater>
bool PortalGraph<View>::findCornerAt(EdgeId wall, IsJoinedLater isJoinedLater)
{
    const View view{sides[wall].from};
    const Point first = view.toward(sides[sides[wall].next].from);
    Corner corner{{first, first}};
    bool isPastHalfTurn = false;
    for (EdgeId edge = wall; edge != noEdge;) {
        const EdgeId before = previousOf(edge);
        if (isJoinedLater(before))
            return false;
        const Point last = view.toward(sides[before].from);
        const std::int64_t turn = view.sideOf(first, last);
        corner.left = {last, last};
        corner.isFullTurn |= (isPastHalfTurn && turn >= 0) || (turn == 0 && view.dot(first, last) > 0);
        isPastHalfTurn |= turn < 0 || corner.isFullTurn;
        edge = sides[before].twin;
    }
    // One convex polygon alone makes no corner.
    if (!isPastHalfTurn || leftOf(wall) == noEdge)
        return true;
    for (EdgeId edge = wall; edge != noEdge; edge = leftOf(edge))
        sides[edge].corner = static_cast<std::uint32_t>(corners.size());
    corners.push_back(corner);
    return true;
}

/// Each flank keeps the door that is farthest from its wall. Less than a half turn may lie behind a door, or
/// a path from within could turn there too.
template <typename View>
void PortalGraph<View>::shutDoor(const Side& door)
{
    const Side& next = sides[door.next];
    if (door.corner != noCorner) {
        const View view{door.from};
        const Point along = view.toward(next.from);
        if (auto& flank = corners[door.corner].right;
            view.sideOf(flank.wall, along) > 0 && view.sideOf(flank.door, along) > 0)
            flank = {flank.wall, along, door.firstGoal, door.goalCount};
    }
    if (next.corner != noCorner) {
        const View view{next.from};
        const Point along = view.toward(door.from);
        if (auto& flank = corners[next.corner].left;
            view.sideOf(along, flank.wall) > 0 && view.sideOf(along, flank.door) > 0)
            flank = {flank.wall, along, door.firstGoal, door.goalCount};
    }
}

/// A portal that is a bridge of the polygons' graph has one run of the depth-first order behind it.
template <typename View>
template <typename CountArcs>
void PortalGraph<View>::findDeadEnds(CountArcs countArcs)
{
    struct Call {
        PolygonId polygon;
        EdgeId entry;
        EdgeId next;
        std::uint32_t lowest;
        std::size_t arcs; ///< That start in it or behind it.
    };
    constexpr std::uint32_t unseen = std::numeric_limits<std::uint32_t>::max();
    orders.assign(firstEdges.size() - 1, unseen);
    std::uint32_t count = 0;
    std::vector<Call> calls;
    std::vector<std::pair<EdgeId, std::size_t>> waysOut;
    const auto enter = [&](PolygonId polygon, EdgeId entry) {
        orders[polygon] = count++;
        calls.push_back({polygon, entry, firstEdges[polygon], orders[polygon], countArcs(polygon)});
    };
    for (PolygonId root = 0; root < orders.size(); ++root) {
        if (orders[root] != unseen)
            continue;
        islandStarts.push_back(count);
        enter(root, noEdge);
        for (;;) {
            Call& call = calls.back();
            if (call.next < firstEdges[call.polygon + 1]) {
                const EdgeId id = call.next++;
                const Side& edge = sides[id];
                if (edge.twin == noEdge || id == call.entry)
                    continue;
                if (orders[sides[edge.twin].polygon] == unseen)
                    enter(sides[edge.twin].polygon, edge.twin);
                else
                    call.lowest = std::min(call.lowest, orders[sides[edge.twin].polygon]);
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
            if (Side& in = sides[sides[done.entry].twin]; done.arcs == 0) {
                std::tie(in.firstGoal, in.goalCount) = std::pair(done.lowest, behind);
                shutDoor(in);
            }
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
