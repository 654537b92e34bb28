#include "core/navigation/navmesh/nav_mesh.h"

#include "core/navigation/navmesh/search_aids.h"
#include "core/navigation/navmesh/tiled_mesh.h"

#include <numeric>

namespace waywright {
namespace {

/// One side of a join. Its other side has the number that differs in the last bit.
struct HalfJoin {
    std::uint32_t tile;
    int edge;
    LatticePoint from;
    LatticePoint to;
    std::size_t number;
};

/// In the order in which a walk round every polygon meets them.
std::vector<HalfJoin> halfJoinsOf(const TiledMesh& mesh)
{
    std::vector<HalfJoin> halves;
    const auto add = [&](const TiledMesh::Entry& one, const TiledMesh::Entry& other,
                         std::span<const SeamJoin> joins) {
        const auto indexOf = [&](const TiledMesh::Entry& entry) {
            return static_cast<std::uint32_t>(&entry - mesh.entries().data());
        };
        for (const SeamJoin& join : joins) {
            halves.push_back({indexOf(one), join.edge, join.from, join.to, halves.size()});
            halves.push_back({indexOf(other), join.otherEdge, join.to, join.from, halves.size()});
        }
    };
    for (const TiledMesh::Entry& entry : mesh.entries()) {
        add(entry, entry, entry.tile->joins);
        for (int side = 0; side < 2; ++side) {
            if (entry.joins[side])
                add(entry, *mesh.find(entry.coord + cellSides[side]), *entry.joins[side]);
        }
    }
    std::ranges::sort(halves, {}, [](const HalfJoin& half) {
        const int start = half.from.x + half.from.y;
        return std::tuple(half.tile, half.edge, half.to.x + half.to.y > start ? start : -start);
    });
    return halves;
}

} // namespace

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
    labelRegions();
    labelSurfaces();
    m_aids = std::make_unique<SearchAids>(*this, m_regionsAfter);
}

NavMesh::~NavMesh() = default;

const NavSource& NavMesh::source() const
{
    return m_tiles->source();
}

/// An edge on a seam becomes one edge for each that it meets, with a wall wherever it meets none.
void NavMesh::joinTiles()
{
    const std::vector<HalfJoin> halves = halfJoinsOf(*m_tiles);
    std::size_t polygonCount = 0;
    std::size_t edgeCount = halves.size();
    for (const TiledMesh::Entry& entry : m_tiles->entries()) {
        polygonCount += entry.tile->polygons.size();
        edgeCount += entry.tile->edges.size();
    }
    m_polygons.reserve(polygonCount);
    m_edges.reserve(edgeCount);

    using EdgeOfPolygon = std::pair<EdgeId, PolygonId>;
    std::vector<EdgeOfPolygon> sidesOfHalves(halves.size(), {noEdge, noPolygon});
    std::vector<EdgeOfPolygon> sidesInTile;
    const auto addEdge = [this](const LatticePoint& from, const EdgeOfPolygon& opposite) {
        const EdgeOfPolygon side(static_cast<EdgeId>(m_edges.size()),
                                 static_cast<PolygonId>(m_polygons.size()));
        m_edges.push_back({from, opposite.first, opposite.second});
        if (opposite.first != noEdge)
            std::tie(m_edges[opposite.first].twin, m_edges[opposite.first].across) = side;
        return side;
    };
    constexpr EdgeOfPolygon nothing(noEdge, noPolygon);
    auto half = halves.begin();
    for (std::uint32_t index = 0; index < m_tiles->entries().size(); ++index) {
        const MeshTile& tile = *m_tiles->entries()[index].tile;
        m_firstPolygons.push_back(static_cast<PolygonId>(m_polygons.size()));
        sidesInTile.assign(tile.edges.size(), nothing);
        for (const MeshTile::Polygon& polygon : tile.polygons) {
            const auto firstEdge = static_cast<EdgeId>(m_edges.size());
            for (int edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
                LatticePoint reached = tile.edges[edge].from;
                for (; half != halves.end() && half->tile == index && half->edge == edge; ++half) {
                    if (half->from != reached)
                        addEdge(reached, nothing);
                    sidesOfHalves[half->number] = addEdge(half->from, sidesOfHalves[half->number ^ 1]);
                    reached = half->to;
                }
                const int twin = tile.edges[edge].twin;
                if (reached != tile.edges[edge + 1 < polygon.endEdge ? edge + 1 : polygon.firstEdge].from)
                    sidesInTile[edge] = addEdge(reached, twin >= 0 ? sidesInTile[twin] : nothing);
            }
            m_polygons.push_back({.firstEdge = firstEdge,
                                  .endEdge = static_cast<EdgeId>(m_edges.size()),
                                  .cost = polygon.cost,
                                  .tile = index,
                                  .sheet = static_cast<std::uint32_t>(polygon.sheet)});
        }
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
