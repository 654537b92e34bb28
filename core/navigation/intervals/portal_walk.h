#pragma once

#include "core/geometry/lattice.h"
#include "core/navigation/intervals/portal_graph.h"

#include <array>

namespace waywright {

/// Moves a point over the polygons of a `PortalGraph`. `project` lays a vertex on a flat chart whose origin
/// is where the move starts, and on which polygons still turn left.
template <typename Graph, typename Project>
class PortalWalk {
public:
    struct End {
        glm::dvec2 at{0};
        PolygonId polygon = noPolygon;
    };

    /// Ends may lie outside the polygons by `tolerance`.
    PortalWalk(const Graph& graph, Project project, double tolerance)
        : m_graph(graph), m_project(project), m_tolerance(tolerance)
    {
    }

    [[nodiscard]] bool holds(PolygonId polygon, const glm::dvec2& point) const
    {
        bool isInside = true;
        bool isNear = false;
        forEachSide(polygon, [&](EdgeId, const glm::dvec2& from, const glm::dvec2& to) {
            if (!isBeyond(from, to, point, 0))
                return;
            isInside = false;
            isNear = isNear || glm::distance(nearestOnSegment(from, to, point), point) <= m_tolerance;
        });
        return isInside || isNear;
    }

    /// The nearest point to `step` in the polygons that the disc with that diameter joins.
    [[nodiscard]] End slide(PolygonId start, const glm::dvec2& step) const
    {
        const End end = slideFrom(start, step);
        const PolygonId other = glm::length(end.at) <= m_tolerance ? turnedToward(start, step) : start;
        return other != start ? slideFrom(other, step) : end;
    }

    /// The polygon in which a straight line ends, or `noPolygon` if a wall stops it. It may touch walls.
    [[nodiscard]] PolygonId cast(PolygonId start, const glm::dvec2& end) const
    {
        const PolygonId last = castFrom(start, end);
        const PolygonId other = last == noPolygon ? turnedToward(start, end) : start;
        return other != start ? castFrom(other, end) : last;
    }

private:
    /// At a corner, the way on may lie behind the start's own wall. Of the polygons that meet there, gives
    /// the one that it leads into.
    [[nodiscard]] PolygonId turnedToward(PolygonId start, const glm::dvec2& end) const
    {
        constexpr std::size_t mostPolygons = 16;
        std::array<PolygonId, mostPolygons> reached{start};
        for (std::size_t next = 0, count = 1; next < count; ++next) {
            bool leadsIn = true;
            forEachSide(reached[next], [&](EdgeId edge, const glm::dvec2& from, const glm::dvec2& to) {
                if (glm::length(nearestOnSegment(from, to, {0, 0})) > m_tolerance)
                    return;
                leadsIn = leadsIn && !isBeyond(from, to, end, m_tolerance);
                if (const PolygonId across = polygonAcross(edge);
                    across != noPolygon && count < mostPolygons &&
                    std::find(reached.begin(), reached.begin() + count, across) == reached.begin() + count)
                    reached[count++] = across;
            });
            if (leadsIn)
                return reached[next];
        }
        return start;
    }

    [[nodiscard]] End slideFrom(PolygonId start, const glm::dvec2& step) const
    {
        constexpr std::size_t mostPolygons = 48;
        constexpr double rounding = 1e-6;
        const double length = glm::length(step);
        End best{{0, 0}, start};
        double leastMiss = length;
        std::array<PolygonId, mostPolygons> reached; // NOLINT(cppcoreguidelines-pro-type-member-init)
        reached[0] = start;
        for (std::size_t next = 0, count = 1; next < count; ++next) {
            bool isInside = true;
            forEachSide(reached[next], [&](EdgeId edge, const glm::dvec2& from, const glm::dvec2& to) {
                if (!isBeyond(from, to, step, m_tolerance * rounding))
                    return;
                isInside = false;
                const glm::dvec2 nearest = nearestOnSegment(from, to, step);
                if (const double miss = glm::distance(nearest, step);
                    miss < leastMiss && glm::length(nearest) <= length + m_tolerance) {
                    leastMiss = miss;
                    best = {nearest, reached[next]};
                }
                const PolygonId across = polygonAcross(edge);
                if (across != noPolygon && count < mostPolygons &&
                    glm::distance(nearestOnSegment(from, to, step / 2.0), step / 2.0) <=
                        length / 2 + m_tolerance &&
                    std::find(reached.begin(), reached.begin() + count, across) == reached.begin() + count)
                    reached[count++] = across;
            });
            if (isInside)
                return {step, reached[next]};
        }
        return best;
    }

    [[nodiscard]] PolygonId castFrom(PolygonId start, const glm::dvec2& end) const
    {
        constexpr int mostPolygons = 4096;
        const double length = glm::length(end);
        const glm::dvec2 along = length > 0 ? end / length : end;
        PolygonId polygon = start;
        for (int crossed = 0; crossed < mostPolygons && polygon != noPolygon; ++crossed) {
            EdgeId exit = noEdge;
            double leastMiss = HUGE_VAL;
            forEachSide(polygon, [&](EdgeId edge, const glm::dvec2& from, const glm::dvec2& to) {
                if (!isBeyond(from, to, end, m_tolerance))
                    return;
                // Through a vertex, a portal is preferred to a wall.
                const double miss = std::max({0.0, crossOf(along, from), -crossOf(along, to)}) +
                                    (polygonAcross(edge) == noPolygon ? m_tolerance : 0);
                if (miss < leastMiss) {
                    leastMiss = miss;
                    exit = edge;
                }
            });
            if (exit == noEdge)
                return polygon;
            polygon = polygonAcross(exit);
        }
        return noPolygon;
    }

    static bool isBeyond(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point, double margin)
    {
        const glm::dvec2 along = to - from;
        const double side = crossOf(along, point - from);
        return side < 0 && side * side > margin * margin * glm::dot(along, along);
    }

    [[nodiscard]] PolygonId polygonAcross(EdgeId edge) const
    {
        const EdgeId twin = m_graph.sides[edge].twin;
        return twin != noEdge ? m_graph.sides[twin].polygon : noPolygon;
    }

    template <typename Visit>
    void forEachSide(PolygonId polygon, Visit visit) const
    {
        const EdgeId first = m_graph.firstEdges[polygon];
        const EdgeId end = m_graph.firstEdges[polygon + 1];
        EdgeId edge = end - 1;
        glm::dvec2 from = m_project(m_graph.sides[edge].from);
        for (EdgeId next = first; next < end; edge = next++) {
            const glm::dvec2 to = m_project(m_graph.sides[next].from);
            visit(edge, from, to);
            from = to;
        }
    }

    const Graph& m_graph;
    Project m_project;
    double m_tolerance;
};

} // namespace waywright
