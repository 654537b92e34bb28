#pragma once

#include "core/geometry/lattice.h"

#include <span>
#include <vector>

namespace waywright {

/// A constrained Delaunay triangulation of segments, inside a frame that is a little larger than they are.
/// Triangle `t` has the half-edges `3t` to `3t + 2`, and lies on their left.
class Triangulation {
public:
    static constexpr int none = -1;

    struct Segment {
        LatticePoint from;
        LatticePoint to;
    };

    /// Segments may touch and overlap. Where two cross, both bend to the nearest lattice point, so one that
    /// runs along an axis stays straight. Keep the object between calls: it then seldom allocates.
    void build(std::span<const Segment> segments);

    [[nodiscard]] int edgeCount() const { return static_cast<int>(m_edges.size()); }
    [[nodiscard]] const LatticePoint& startOf(int edge) const { return m_points[m_edges[edge].start]; }
    [[nodiscard]] int twinOf(int edge) const { return m_edges[edge].twin; }

    /// The first of the segments that run along a half-edge in its direction, or `none`.
    [[nodiscard]] int segmentOf(int edge) const { return m_edges[edge].segment; }

    static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

private:
    static constexpr int frameCorners = 4;

    struct HalfEdge {
        int start = none;
        int twin = none;
        int segment = none;
    };

    void addFrame(const LatticePoint& low, const LatticePoint& high);
    int addPoint(const LatticePoint& point);
    void splitTriangle(int edge, int vertex);
    void splitEdge(int edge, int vertex);
    void place(int edge, const HalfEdge& content);
    void flip(int edge);
    [[nodiscard]] bool isFixed(int edge) const;
    [[nodiscard]] bool wantsFlip(int edge) const;
    void flipSuspects(bool isAfterNewPoint);

    void constrain(int from, int to, int segment, int depth);
    [[nodiscard]] int edgeToward(int from, const LatticePoint& target) const;
    [[nodiscard]] int edgeBetween(int from, int to) const;
    void bendAtCrossing(int fixed, int from, int to, int segment, int depth);
    void clearWay(int from, int to);

    std::vector<LatticePoint> m_points;
    std::vector<int> m_edgeFrom; ///< For each point.
    std::vector<HalfEdge> m_edges;
    std::vector<int> m_suspects;
    std::vector<std::pair<int, int>> m_inTheWay;
    std::vector<std::pair<std::uint64_t, int>> m_ends;
    std::vector<int> m_vertexOfEnd;
    int m_lastFound = 0;
};

} // namespace waywright
