#include "core/navigation/navmesh/nav_mesh.h"

#include "core/navigation/navmesh/search_aids.h"
#include "core/navigation/navmesh/tiled_mesh.h"

#include <numeric>

namespace waywright {

std::shared_ptr<const NavMesh> NavMesh::build(NavSource source, const NavMesh* earlier, Progress* progress)
{
    auto tiles =
        TiledMesh::build(std::move(source), earlier != nullptr ? &earlier->tiles() : nullptr, progress);
    return tiles ? std::make_shared<NavMesh>(std::move(tiles)) : nullptr;
}

NavMesh::NavMesh(std::shared_ptr<const TiledMesh> tiles) : m_tiles(std::move(tiles))
{
    joinTiles();
    addArcs();
    m_graph.findDeadEnds([this](PolygonId polygon) { return arcsFrom(polygon).size(); });
    labelRegions();
    labelSurfaces();
    m_aids = std::make_unique<SearchAids>(*this, m_regionsAfter);
}

NavMesh::~NavMesh() = default;

const NavSource& NavMesh::source() const
{
    return m_tiles->source();
}

void NavMesh::joinTiles()
{
    const std::span<const TiledMesh::Entry> entries = m_tiles->entries();
    std::vector<EdgeId> firstEdges{0};
    std::size_t mostCorners = 0;
    m_firstPolygons = {0};
    for (const TiledMesh::Entry& entry : entries) {
        const StitchedTile& stitched = *entry.stitched;
        firstEdges.push_back(firstEdges.back() + static_cast<EdgeId>(stitched.graph.sides.size()));
        m_firstPolygons.push_back(m_firstPolygons.back() +
                                  static_cast<PolygonId>(entry.tile->polygons.size()));
        mostCorners += stitched.graph.corners.size() + stitched.rimWalls.size();
    }
    m_polygons.reserve(m_firstPolygons.back());
    m_graph.firstEdges.reserve(m_firstPolygons.back() + 1);
    m_graph.sides.reserve(firstEdges.back());
    m_graph.corners.reserve(mostCorners);

    for (std::uint32_t index = 0; index < entries.size(); ++index) {
        const StitchedTile& stitched = *entries[index].stitched;
        m_graph.append(stitched.graph);
        for (const MeshTile::Polygon& polygon : entries[index].tile->polygons)
            m_polygons.push_back({.firstEdge = m_graph.firstEdges[m_polygons.size()],
                                  .endEdge = m_graph.firstEdges[m_polygons.size() + 1],
                                  .cost = polygon.cost,
                                  .tile = index,
                                  .sheet = static_cast<std::uint32_t>(polygon.sheet)});
        for (int side = 2; side < 4; ++side) {
            const int beside = entries[index].beside[side];
            for (std::size_t i = 0; i < stitched.portals[side].size(); ++i)
                m_graph.join(firstEdges[index] + stitched.portals[side][i].edge,
                             firstEdges[beside] + entries[beside].stitched->portals[side - 2][i].edge);
        }
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        for (const EdgeId wall : entries[index].stitched->rimWalls)
            m_graph.findCornerAt(firstEdges[index] + wall);
    }
}

void NavMesh::addArcs()
{

    for (std::size_t index = 0; index < m_tiles->entries().size(); ++index) {
        const auto placeEnd = [&](const glm::dvec3& point, int polygon) {
            return polygon >= 0 ? MeshPlace{point, m_firstPolygons[index] + polygon} : placeExactly(point);
        };
        for (const MeshTile::Ledge& ledge : m_tiles->entries()[index].tile->ledges) {
            const auto from = placeEnd(ledge.from, ledge.fromPolygon);
            const auto to = placeEnd(ledge.to, ledge.toPolygon);
            if (from && to)
                m_arcs.push_back({*from, *to,
                                  lengthAlong(NavLink::Kind::Ledge, from->point, to->point) *
                                      m_polygons[to->polygon].cost});
        }
    }
    for (int index = 0; index < std::ssize(source().links); ++index) {
        const NavLink& link = source().links[index];
        const auto from = place(link.from);
        const auto to = place(link.to);
        if (!from || !to)
            continue;
        const double cost = link.cost.value_or(lengthAlong(link.kind, from->point, to->point));
        m_arcs.push_back({*from, *to, cost, link.kind, index});
        if (link.isTwoWay)
            m_arcs.push_back({*to, *from, cost, link.kind, index});
    }
    std::ranges::stable_sort(m_arcs, {}, [](const Arc& arc) { return arc.from.polygon; });
    m_firstArcs.assign(m_polygons.size() + 1, 0);
    for (const Arc& arc : m_arcs)
        ++m_firstArcs[arc.from.polygon + 1];
    std::partial_sum(m_firstArcs.begin(), m_firstArcs.end(), m_firstArcs.begin());
}

} // namespace waywright
