#include "core/navigation/navmesh/polygon_filler.h"

#include <glm/geometric.hpp>

#include <bit>

namespace waywright {
namespace {

bool covers(const Cutout& cutout, const glm::dvec2& point)
{
    for (std::size_t i = 0, before = cutout.size() - 1; i < cutout.size(); before = i++) {
        if (crossOf(cutout[i] - cutout[before], point - glm::dvec2(cutout[before])) < 0)
            return false;
    }
    return true;
}

int windingOf(std::span<const Border> borders, const glm::dvec2& point)
{
    int winding = 0;
    for (const Border& border : borders) {
        const bool rises = border.to.y > point.y;
        if (rises != (border.from.y > point.y) &&
            rises == (crossOf(border.to - border.from, point - glm::dvec2(border.from)) > 0))
            winding += rises ? 1 : -1;
    }
    return winding;
}

} // namespace

void PolygonFiller::fill(std::span<const Border> borders, std::span<const Cutout> cutouts,
                         std::span<const Triangulation::Segment> dividers, int sheet, MeshTile& tile,
                         std::span<const Border> margins)
{
    m_borders = borders;
    m_segments.clear();
    for (const Border& border : borders)
        m_segments.push_back({border.from, border.to});
    m_segments.insert(m_segments.end(), dividers.begin(), dividers.end());
    m_firstDivider = static_cast<int>(m_segments.size());
    for (const Cutout& cutout : cutouts) {
        for (std::size_t i = 0; i < cutout.size(); ++i)
            m_segments.push_back({cutout[i], cutout[(i + 1) % cutout.size()]});
    }
    for (const Border& margin : margins)
        m_segments.push_back({margin.from, margin.to});
    m_mesh.build(m_segments);
    findGround(cutouts);
    if (!margins.empty())
        removeMargins(margins);
    m_exits.assign(m_costs.size(), 0);
    if (dividers.empty())
        findDeadEnds();
    merge();
    addPolygons(sheet, tile);
}

const Border* PolygonFiller::borderOf(int edge) const
{
    const int segment = m_mesh.segmentOf(edge);
    return segment != none && segment < std::ssize(m_borders) ? &m_borders[segment] : nullptr;
}

bool PolygonFiller::isPortal(int edge) const
{
    const auto isCut = [this](int half) {
        return borderOf(half) != nullptr && borderOf(half)->kind != Border::Kind::Price;
    };
    return m_costs[m_mesh.twinOf(edge) / 3] > 0 && !isCut(edge) && !isCut(m_mesh.twinOf(edge));
}

bool PolygonFiller::isSeam(int edge) const
{
    return borderOf(edge) != nullptr && borderOf(edge)->kind == Border::Kind::Seam;
}

void PolygonFiller::findGround(std::span<const Cutout> cutouts)
{
    m_costs.assign(m_mesh.edgeCount() / 3, 0);
    std::vector<int> outside;
    for (int edge = 0; edge < m_mesh.edgeCount(); ++edge) {
        const Border* border = borderOf(edge);
        if (border == nullptr || m_costs[edge / 3] != 0)
            continue;
        flood(edge / 3, border->cost);
        // Dividers bend slanted walls, and can so press a sliver of ground flat that its sides face outward.

        if ((m_areBordersRounded || m_firstDivider > std::ssize(m_borders)) &&
            windingOf(m_borders, middleOf(largestPending())) <= 0)
            outside.insert(outside.end(), m_pending.begin(), m_pending.end());
        m_pending.clear();
    }
    for (const int triangle : outside)
        m_costs[triangle] = 0;
    for (int triangle = 0; triangle < std::ssize(m_costs) && !cutouts.empty(); ++triangle) {
        const auto coversIt = [middle = middleOf(triangle)](const Cutout& cutout) {
            return covers(cutout, middle);
        };
        if (m_costs[triangle] > 0 && std::ranges::any_of(cutouts, coversIt))
            m_costs[triangle] = 0;
    }
}

int PolygonFiller::largestPending() const
{
    return std::ranges::max(m_pending, {}, [this](int triangle) {
        return turnOf(m_mesh.startOf(3 * triangle), m_mesh.startOf(3 * triangle + 1),
                      m_mesh.startOf(3 * triangle + 2));
    });
}

/// Triangles that no segment parts are all in a margin or all out of it, so one is tested for the rest.
void PolygonFiller::removeMargins(std::span<const Border> margins)
{
    std::vector<bool> isTested(m_costs.size());
    for (int seed = 0; seed < std::ssize(m_costs); ++seed) {
        if (m_costs[seed] == 0 || isTested[seed])
            continue;
        isTested[seed] = true;
        m_pending = {seed};
        for (std::size_t next = 0; next < m_pending.size(); ++next) {
            for (int edge = 3 * m_pending[next], end = edge + 3; edge < end; ++edge) {
                const int twin = m_mesh.twinOf(edge);
                if (twin == none || isTested[twin / 3] || m_mesh.segmentOf(edge) != none ||
                    m_mesh.segmentOf(twin) != none)
                    continue;
                isTested[twin / 3] = true;
                m_pending.push_back(twin / 3);
            }
        }
        if (windingOf(margins, middleOf(largestPending())) < 0) {
            for (const int triangle : m_pending)
                m_costs[triangle] = 0;
        }
    }
    m_pending.clear();
}

/// Up to the borders. It leaves what it reached in `m_pending`.
void PolygonFiller::flood(int seed, double cost)
{
    m_costs[seed] = cost;
    m_pending = {seed};
    for (std::size_t next = 0; next < m_pending.size(); ++next) {
        for (int edge = 3 * m_pending[next], end = edge + 3; edge < end; ++edge) {
            const int twin = m_mesh.twinOf(edge);
            if (twin != none && m_costs[twin / 3] == 0 && borderOf(edge) == nullptr &&
                borderOf(twin) == nullptr) {
                m_costs[twin / 3] = cost;
                m_pending.push_back(twin / 3);
            }
        }
    }
}

glm::dvec2 PolygonFiller::middleOf(int triangle) const
{
    return glm::dvec2(m_mesh.startOf(3 * triangle) + m_mesh.startOf(3 * triangle + 1) +
                      m_mesh.startOf(3 * triangle + 2)) /
           3.0;
}

/// A search never enters a dead end, so one that stays a polygon of its own takes its corners out of the way.
void PolygonFiller::findDeadEnds()
{
    for (int edge = 0; edge < m_mesh.edgeCount(); ++edge) {
        if (m_costs[edge / 3] > 0)
            m_exits[edge / 3] += isSeam(edge) || isPortal(edge) ? 1 : 0;
        if (edge % 3 == 2 && m_exits[edge / 3] == 1)
            m_pending.push_back(edge / 3);
    }
    while (!m_pending.empty()) {
        const int triangle = m_pending.back();
        m_pending.pop_back();
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const int other = m_mesh.twinOf(edge) / 3;
            if (!isPortal(edge) || m_exits[other] < 2)
                continue;
            if (--m_exits[other] == 1)
                m_pending.push_back(other);
        }
    }
}

void PolygonFiller::merge()
{
    m_next.resize(m_mesh.edgeCount());
    m_previous.resize(m_mesh.edgeCount());
    m_byLength.clear();
    for (int edge = 0; edge < m_mesh.edgeCount(); ++edge) {
        m_next[edge] = m_costs[edge / 3] > 0 ? Triangulation::next(edge) : none;
        m_previous[edge] = Triangulation::previous(edge);
        const int twin = m_mesh.twinOf(edge);
        const auto divides = [this](int half) {
            return m_mesh.segmentOf(half) != none && m_mesh.segmentOf(half) < m_firstDivider;
        };
        if (m_next[edge] == none || twin < edge || m_costs[twin / 3] != m_costs[edge / 3] || divides(edge) ||
            divides(twin) || (m_exits[edge / 3] < 2) != (m_exits[twin / 3] < 2))
            continue;
        const glm::vec2 along = m_mesh.startOf(edge) - m_mesh.startOf(twin);
        m_byLength.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(glm::dot(along, along))} << 32 |
                             edge);
    }
    std::ranges::sort(m_byLength, std::greater());
    for (const std::uint64_t key : m_byLength) {
        const auto edge = static_cast<int>(key & 0xffffffffU);
        const int twin = m_mesh.twinOf(edge);
        const auto staysConvex = [this](int one, int other) {
            return isConvex(m_mesh.startOf(m_previous[one]), m_mesh.startOf(one),
                            m_mesh.startOf(m_next[m_next[other]]));
        };
        if (!staysConvex(edge, twin) || !staysConvex(twin, edge))
            continue;
        for (const auto& [one, other] : {std::pair(edge, twin), {twin, edge}}) {
            m_next[m_previous[one]] = m_next[other];
            m_previous[m_next[other]] = m_previous[one];
        }
        m_next[edge] = m_next[twin] = none;
    }
}

void PolygonFiller::addPolygons(int sheet, MeshTile& tile)
{
    m_places.assign(m_mesh.edgeCount(), none);
    for (int first = 0; first < m_mesh.edgeCount(); ++first) {
        if (m_next[first] == none || m_places[first] != none)
            continue;
        const LatticePoint start = tile.origin + m_mesh.startOf(first);
        MeshTile::Polygon polygon{start, start, static_cast<int>(tile.edges.size()),
                                  0,     sheet, m_costs[first / 3]};
        for (int edge = first; m_places[edge] == none; edge = m_next[edge]) {
            m_places[edge] = static_cast<int>(tile.edges.size());
            MeshTile::Edge& added =
                tile.edges.emplace_back(MeshTile::Edge{tile.origin + m_mesh.startOf(edge)});
            polygon.low = glm::min(polygon.low, added.from);
            polygon.high = glm::max(polygon.high, added.from);
            if (isSeam(edge)) {
                added.twin = MeshTile::seam;
                tile.seams.push_back(
                    {added.from, tile.origin + m_mesh.startOf(m_next[edge]), m_places[edge], sheet});
            } else if (const int twin = m_places[m_mesh.twinOf(edge)]; twin != none && isPortal(edge)) {
                added.twin = twin;
                tile.edges[twin].twin = m_places[edge];
            }
        }
        polygon.endEdge = static_cast<int>(tile.edges.size());
        tile.polygons.push_back(polygon);
    }
}

} // namespace waywright
