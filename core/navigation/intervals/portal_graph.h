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
        if (twin >= edge)
            return;
        sides[edge].twin = twin;
        sides[twin].twin = edge;
        sides[edge].goalCount = sides[twin].goalCount = std::numeric_limits<std::uint32_t>::max();
    }
    void endPolygon()
    {
        sides.back().next = firstEdges.back();
        firstEdges.push_back(static_cast<EdgeId>(sides.size()));
    }

    /// After the last polygon. `countArcs` gives the number of links that start in one.
    template <typename CountArcs>
    void finish(CountArcs countArcs)
    {
        findDeadEnds(countArcs);
        findCorners();
    }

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
    template <typename CountArcs>
    void findDeadEnds(CountArcs countArcs);
    void findCorners();

    /// `fan` has the edges from one vertex, turning left from a wall.
    void addIfCorner(std::span<const EdgeId> fan);
};

template <typename View>
void PortalGraph<View>::findCorners()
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

template <typename View>
void PortalGraph<View>::addIfCorner(std::span<const EdgeId> fan)
{
    const View view{sides[fan.front()].from};
    const auto directionOf = [&](std::size_t i) {
        return view.toward(sides[i < fan.size() ? sides[fan[i]].next : previousOf(fan.back())].from);
    };
    const Point first = directionOf(0);
    const Point last = directionOf(fan.size());
    Corner corner{{first, first}, {last, last}};
    bool isPastHalfTurn = false;
    for (std::size_t i = 1; i <= fan.size(); ++i) {
        const std::int64_t turn = view.sideOf(first, directionOf(i));
        corner.isFullTurn |=
            (isPastHalfTurn && turn >= 0) || (turn == 0 && view.dot(first, directionOf(i)) > 0);
        isPastHalfTurn |= turn < 0 || corner.isFullTurn;
    }
    if (!isPastHalfTurn)
        return;
    // Less than a half turn may lie behind a door, or a path from within could turn there too.
    const auto shut = [&](typename Corner::Flank& flank, const Side& door, std::size_t i, std::int64_t turn) {
        if (turn > 0 && door.goalCount < orders.size())
            flank = {flank.wall, directionOf(i), door.firstGoal, door.goalCount};
    };
    for (std::size_t i = 1, back = fan.size() - 1; i < fan.size(); ++i, --back) {
        shut(corner.right, sides[fan[i]], i, view.sideOf(first, directionOf(i)));
        shut(corner.left, sides[sides[fan[back]].twin], back, view.sideOf(directionOf(back), last));
    }
    for (const EdgeId edge : fan)
        sides[edge].corner = static_cast<std::uint32_t>(corners.size());
    corners.push_back(corner);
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
