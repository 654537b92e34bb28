#include "core/navigation/navmesh/polygon_search.h"

#include "core/navigation/navmesh/funnel.h"
#include "core/navigation/navmesh/mesh_figures.h"
#include "core/navigation/navmesh/search_aids.h"
#include "core/search/trace_recorder.h"

namespace waywright {
namespace {

/// Where each portal is crossed. The first way to reach one decides, so a node's h never changes.
struct PortalPoints {
    struct Point {
        glm::dvec2 at{0};
        std::uint64_t search = 0;
    };

    std::vector<Point> byEdge;
    std::uint64_t search = 0;
};

/// A node is a way into a polygon: each edge, then each stile, then each arc, then the start and the goal.
class PolygonSpace {
public:
    PolygonSpace(const MeshQuery& query, PortalPoints& points)
        : m_query(query), m_mesh(query.mesh), m_points(points), m_stiles(m_mesh.aids().stiles),
          m_firstStile(static_cast<NodeId>(m_mesh.edges().size())),
          m_firstArc(static_cast<NodeId>(m_firstStile + m_stiles.size())),
          m_start(static_cast<NodeId>(m_firstArc + m_mesh.arcs().size()))
    {
        points.byEdge.resize(std::max<std::size_t>(points.byEdge.size(), m_firstStile));
        ++points.search;
    }

    [[nodiscard]] NodeId start() const { return m_start; }
    [[nodiscard]] std::size_t nodeCount() const { return m_start + 2; }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_start + 1; }
    [[nodiscard]] double heuristic(NodeId node) const
    {
        return m_query.costOf(m_query.boundFrom(pointOf(node)));
    }

    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        if (node >= m_start)
            return pointFigure("point", placeOf(node).point);
        return node < m_firstArc ? polygonFigure(m_mesh, polygonOf(node), pointOf(node))
                                 : landingFigure(m_mesh, m_mesh.arcs()[node - m_firstArc]);
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const PolygonId id = polygonOf(node);
        const NavMesh::Polygon& polygon = m_mesh.polygons()[id];
        const glm::dvec2 here = pointOf(node);
        const auto costTo = [&](const glm::dvec2& there) {
            return polygon.cost * glm::distance(here, there) / latticeUnit;
        };
        if (id == m_query.to.polygon)
            visit(m_start + 1, costTo(m_query.goal));
        for (EdgeId edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
            const NavMesh::Edge& side = m_mesh.edges()[edge];
            if (side.twin == noEdge)
                continue;
            // A road can be worth stepping onto and off again by the same edge.
            const double costBeyond = m_mesh.polygons()[m_mesh.polygonAcross(side)].cost;
            if (costBeyond == polygon.cost &&
                ((node < m_firstArc && edge == entryOf(node)) || !side.isWorthCrossing(m_query.goalOrder)))
                continue;
            PortalPoints::Point& point = m_points.byEdge[side.twin];
            if (point.search != m_points.search)
                point = {cheapestCrossing(m_mesh, edge, here, m_query.goal, polygon.cost, costBeyond),
                         m_points.search};
            visit(side.twin, costTo(point.at));

            for (const Stile& stile : std::ranges::equal_range(m_stiles, side.twin, {}, &Stile::entry))
                visit(m_firstStile + static_cast<NodeId>(&stile - m_stiles.data()), costTo(stile.at));
        }
        for (const NavMesh::Arc& arc : m_mesh.arcsFrom(id)) {
            if (m_query.mayUse(arc))
                visit(m_firstArc + static_cast<NodeId>(&arc - m_mesh.arcs().data()),
                      costTo(onLattice(arc.from.point)) + arc.cost);
        }
    }

    [[nodiscard]] MeshRoute routeOf(const SearchOutcome& outcome) const
    {
        MeshRoute route{.expanded = outcome.expanded, .cancelled = outcome.cancelled};
        std::vector<Gateway> gateways;
        MeshPlace from = m_query.from;
        for (const NodeId node : outcome.path) {
            if (node < m_firstArc) {
                gateways.push_back({entryOf(node), pointOf(node)});
            } else if (node < m_start) {
                const NavMesh::Arc& arc = m_mesh.arcs()[node - m_firstArc];
                pullString(m_mesh, std::exchange(from, arc.to), arc.from, std::exchange(gateways, {}), route);
                route.legs.push_back({.arc = &arc});
            } else if (isGoal(node)) {
                pullString(m_mesh, from, m_query.to, std::exchange(gateways, {}), route);
            }
        }
        return route;
    }

private:
    using Stile = NavMesh::SearchAids::Stile;

    [[nodiscard]] EdgeId entryOf(NodeId node) const
    {
        return node < m_firstStile ? node : m_stiles[node - m_firstStile].entry;
    }
    [[nodiscard]] const MeshPlace& placeOf(NodeId node) const
    {
        return node < m_start    ? m_mesh.arcs()[node - m_firstArc].to
               : node == m_start ? m_query.from
                                 : m_query.to;
    }
    [[nodiscard]] PolygonId polygonOf(NodeId node) const
    {
        return node < m_firstArc ? m_mesh.edges()[entryOf(node)].polygon : placeOf(node).polygon;
    }
    [[nodiscard]] glm::dvec2 pointOf(NodeId node) const
    {
        if (node < m_firstStile)
            return m_points.byEdge[node].at;
        return node < m_firstArc ? m_stiles[node - m_firstStile].at : onLattice(placeOf(node).point);
    }

    const MeshQuery& m_query;
    const NavMesh& m_mesh;
    PortalPoints& m_points;
    std::span<const Stile> m_stiles;
    NodeId m_firstStile;
    NodeId m_firstArc;
    NodeId m_start;
};

} // namespace

MeshRoute searchPolygons(const MeshQuery& query, Trace* trace, const Progress* progress)
{
    // Behind a pointer, or its place is looked up again all through the search.
    thread_local const auto kept = std::make_unique<BestFirstSearch>();
    BestFirstSearch& search = *kept;
    thread_local PortalPoints points;
    const PolygonSpace space(query, points);
    if (trace == nullptr) {
        Unobserved nobody;
        return space.routeOf(search.run(space, space.start(), {}, nobody, progress));
    }
    TraceRecorder recorder(space, *trace);
    return space.routeOf(search.run(space, space.start(), {}, recorder, progress));
}

} // namespace waywright
