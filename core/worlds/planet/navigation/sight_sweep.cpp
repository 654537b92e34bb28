#include "core/worlds/planet/navigation/sight_sweep.h"

#include "core/base/prefetch.h"

namespace waywright {

void SightSweep::look(const LandMesh& mesh, const CubePoint& root, PolygonId polygon,
                      std::span<const RayCone> within)
{
    const LandMesh::Graph& graph = mesh.graph();
    m_view = {root};
    m_corners.clear();
    m_glimpses.clear();
    for (const PolygonId own : mesh.polygonsAt(root, polygon))
        m_glimpses.push_back({own});
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
    for (std::size_t i = 0; i < m_glimpses.size(); ++i) {
        if (m_glimpses[i].entry == noEdge)
            leaveOwn(graph, m_glimpses[i].polygon, within);
        else
            cross(graph, i);
    }
}

void SightSweep::lookToward(const LandMesh& mesh, const CubePoint& root, PolygonId polygon,
                            PolygonId destination)
{
    m_goalOrder = mesh.graph().orders[destination];
    look(mesh, root, polygon);
    m_goalOrder.reset();
}

void SightSweep::leaveOwn(const LandMesh::Graph& graph, PolygonId polygon, std::span<const RayCone> within)
{
    for (EdgeId edge = graph.firstEdges[polygon]; edge < graph.firstEdges[polygon + 1]; ++edge) {
        const auto& side = graph.sides[edge];
        if (side.corner != LandMesh::Graph::noCorner)
            m_corners.push_back(side.corner);
        const RayCone door{side.from, graph.sides[side.next].from};
        if (side.twin == noEdge || m_view.sideOf(door.right, door.left) == 0)
            continue;
        const PolygonId next = graph.sides[side.twin].polygon;
        if (within.empty())
            m_glimpses.push_back({next, side.twin, door});
        for (const RayCone& cone : within) {
            const RayCone both{holds(door, cone.right) ? cone.right : door.right,
                               holds(door, cone.left) ? cone.left : door.left};
            if (holds(cone, both.right) && holds(cone, both.left) && m_view.sideOf(both.right, both.left) > 0)
                m_glimpses.push_back({next, side.twin, both});
        }
    }
}

/// A cone of no width is dropped: it grazes a corner, from which a path can go straight on.
void SightSweep::cross(const LandMesh::Graph& graph, std::size_t index)
{
    // Only now is its polygon looked up, which has had time to load.
    m_glimpses[index].polygon = graph.sides[m_glimpses[index].entry].polygon;
    const Glimpse glimpse = m_glimpses[index];
    const Meridian right(m_view.root, glimpse.rays.right);
    const Meridian left(m_view.root, glimpse.rays.left);
    const auto* side = &graph.sides[graph.sides[glimpse.entry].next];
    std::int64_t startFromRight = right.sideOf(side->from);
    std::int64_t startFromLeft = left.sideOf(side->from);
    for (;;) {
        const auto* after = &graph.sides[side->next];
        const std::int64_t endFromRight = right.sideOf(after->from);
        const std::int64_t endFromLeft = left.sideOf(after->from);
        // The last test fails only round the opposite point, where the rays meet and end.
        if ((m_goalOrder ? side->isWorthCrossing(*m_goalOrder) : side->twin != noEdge) && endFromRight > 0 &&
            startFromLeft < 0 && m_view.sideOf(side->from, after->from) > 0) {
            const auto last = static_cast<EdgeId>(graph.sides.size() - 1);
            for (const EdgeId near : {side->twin - 2, side->twin, side->twin + 2})
                prefetch(&graph.sides[std::min(near, last)]);
            m_glimpses.push_back({noPolygon,
                                  side->twin,
                                  {startFromRight > 0 ? side->from : glimpse.rays.right,
                                   endFromLeft < 0 ? after->from : glimpse.rays.left}});
        }
        if (side->next == glimpse.entry)
            return;
        if (after->corner != LandMesh::Graph::noCorner && endFromRight >= 0 && endFromLeft <= 0)
            m_corners.push_back(after->corner);
        side = after;
        startFromRight = endFromRight;
        startFromLeft = endFromLeft;
    }
}

} // namespace waywright
