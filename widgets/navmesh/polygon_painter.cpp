#include "widgets/navmesh/polygon_painter.h"

#include <numeric>

namespace waywright {
namespace {

constexpr glm::dvec3 fillLift{0, 0.03, 0};
constexpr glm::dvec3 edgeLift{0, 0.09, 0};

/// The part of a convex polygon on one side of a line along an axis. `side` is 1 or -1.
std::vector<glm::dvec2> cutAt(const std::vector<glm::dvec2>& corners, int axis, double place, double side)
{
    std::vector<glm::dvec2> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec2& a = corners[i];
        const glm::dvec2& b = corners[(i + 1) % corners.size()];
        const double depthOfA = (a[axis] - place) * side;
        const double depthOfB = (b[axis] - place) * side;
        if (depthOfA >= 0)
            kept.push_back(a);
        if (depthOfA * depthOfB < 0)
            kept.push_back(glm::mix(a, b, depthOfA / (depthOfA - depthOfB)));
    }
    return kept;
}

/// The part in the cells from `first` up to `end` along an axis.
std::vector<glm::dvec2> partIn(const std::vector<glm::dvec2>& corners, int axis, int first, int end)
{
    return cutAt(cutAt(corners, axis, first * latticeUnit, 1), axis, end * latticeUnit, -1);
}

/// The first cell that it reaches into along an axis, and the one after the last.
std::pair<int, int> cellsAlong(const std::vector<glm::dvec2>& corners, int axis)
{
    if (corners.empty())
        return {};
    const auto [low, high] =
        std::ranges::minmax(corners, {}, [axis](const glm::dvec2& at) { return at[axis]; });
    return {static_cast<int>(std::floor(low[axis] / latticeUnit + 1e-9)),
            static_cast<int>(std::ceil(high[axis] / latticeUnit - 1e-9))};
}

} // namespace

bool PolygonPainter::hasRoomForDetail() const
{
    // A line is four triangles, as it is drawn again where it is hidden.
    constexpr std::size_t mostTriangles = 160'000;
    return m_overlay.faces.size() + 2 * m_overlay.tiles.size() + 4 * m_overlay.lines.size() < mostTriangles;
}

PolygonPainter::Corners PolygonPainter::cornersOf(PolygonId polygon) const
{
    Corners corners;
    for (const NavMesh::Edge& edge : m_mesh.edgesOf(polygon))
        corners.emplace_back(edge.from);
    return corners;
}

void PolygonPainter::addFan(std::span<const glm::dvec3> corners, const glm::vec4& color)
{
    for (std::size_t i = 2; i < corners.size(); ++i) {
        if (std::max({corners[0].y, corners[i - 1].y, corners[i].y}) <= m_top)
            m_overlay.faces.push_back(
                {corners[0] + fillLift, corners[i - 1] + fillLift, corners[i] + fillLift, color});
    }
}

void PolygonPainter::fillByCorners(PolygonId polygon, const glm::vec4& color)
{
    std::vector<glm::dvec3> corners;
    for (const NavMesh::Edge& edge : m_mesh.edgesOf(polygon))
        corners.push_back(offLattice(edge.from, m_mesh.heightAt(polygon, edge.from)));
    addFan(corners, color);
}

/// One piece for each run of cells at one height.
void PolygonPainter::fillRow(PolygonId polygon, const Corners& row, double middle, const glm::vec4& color)
{
    const auto [first, end] = cellsAlong(row, 0);
    const auto [firstCrossed, endCrossed] = cellsAlong(cutAt(cutAt(row, 1, middle, 1), 1, middle, -1), 0);
    int start = first;
    int height = 0;
    const auto endRunAt = [&](int x) {
        std::vector<glm::dvec3> piece;
        for (const glm::dvec2& corner : partIn(row, 0, std::exchange(start, x), x))
            piece.push_back(offLattice(corner, height));
        addFan(piece, color);
    };
    for (int x = first; x < end; ++x) {
        glm::dvec2 inside((x + 0.5) * latticeUnit, middle);
        if (x <= firstCrossed || x + 1 >= endCrossed) {
            const Corners piece = partIn(row, 0, x, x + 1);
            inside = std::accumulate(piece.begin(), piece.end(), glm::dvec2(0)) /
                     static_cast<double>(piece.size());
        }
        const int here = m_mesh.heightAt(polygon, inside);
        if (x > first && here != height)
            endRunAt(x);
        height = here;
    }
    endRunAt(end);
}

void PolygonPainter::fill(PolygonId polygon, const glm::vec4& color)
{
    if (m_mesh.isFlat(polygon) || !hasRoomForDetail()) {
        fillByCorners(polygon, color);
        return;
    }
    const Corners corners = cornersOf(polygon);
    const auto [first, end] = cellsAlong(corners, 1);
    for (int z = first; z < end; ++z)
        fillRow(polygon, partIn(corners, 1, z, z + 1), (z + 0.5) * latticeUnit, color);
}

void PolygonPainter::fillCells(PolygonId polygon, const glm::vec4& color)
{
    if (!hasRoomForDetail()) {
        fillByCorners(polygon, color);
        return;
    }
    glm::ivec3 next(std::numeric_limits<int>::min());
    m_mesh.forEachCellOf(polygon, [&](const glm::ivec3& cell) {
        if (cell.y > m_top)
            return;
        if (cell == next)
            m_overlay.tiles.back().scale.x += 1;
        else
            m_overlay.tiles.push_back({glm::dvec3(cell) + fillLift, glm::vec3(1), color});
        next = cell + glm::ivec3(1, 0, 0);
    });
}

void PolygonPainter::drawEdge(PolygonId polygon, std::size_t side, const glm::vec4& color, float width)
{
    const auto edges = m_mesh.edgesOf(polygon);
    const std::vector<glm::dvec3> points =
        m_mesh.drape(polygon, edges[side].from, edges[(side + 1) % edges.size()].from);
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (std::max(points[i - 1].y, points[i].y) <= m_top)
            m_overlay.lines.push_back({points[i - 1] + edgeLift, points[i] + edgeLift, color, width});
    }
}

void PolygonPainter::drawWalls(PolygonId polygon, const glm::vec4& color, float width)
{
    const auto edges = m_mesh.edgesOf(polygon);
    for (std::size_t side = 0; side < edges.size() && hasRoomForDetail(); ++side) {
        if (edges[side].twin == noEdge)
            drawEdge(polygon, side, color, width);
    }
}

void PolygonPainter::drawPortals(PolygonId polygon, const glm::vec4& color, float width)
{
    const auto edges = m_mesh.edgesOf(polygon);
    for (std::size_t side = 0; side < edges.size() && hasRoomForDetail(); ++side) {
        // Two polygons share it, and one draws it.
        if (edges[side].twin != noEdge && m_mesh.polygonAcross(edges[side]) > polygon)
            drawEdge(polygon, side, color, width);
    }
}

} // namespace waywright
