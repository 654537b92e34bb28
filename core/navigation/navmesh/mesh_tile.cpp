#include "core/navigation/navmesh/mesh_tile.h"

namespace waywright {
namespace {

glm::ivec2 columnIn(const MeshTile& tile, const glm::dvec2& point)
{
    return glm::clamp(glm::ivec2(glm::floor((point - glm::dvec2(tile.origin)) / double{latticeUnit})), 0,
                      tileSide - 1);
}

/// Among the floors of a column that are open on one side, the place of a sheet's. Floors that are joined
/// across a line have the same, since ways between two columns cannot cross.
int rankOnSide(const MeshTile& tile, const glm::dvec2& point, int sheet, int side)
{
    int rank = 0;
    for (const MeshTile::Floor& floor : tile.floorsAt(columnIn(tile, point))) {
        if (static_cast<int>(floor.sheet) == sheet)
            break;
        rank += static_cast<int>(floor.openSides >> side & 1U);
    }
    return rank;
}

} // namespace

bool MeshTile::contains(const Polygon& polygon, const glm::dvec2& point) const
{
    if (point.x < polygon.low.x || point.x > polygon.high.x || point.y < polygon.low.y ||
        point.y > polygon.high.y)
        return false;
    for (int edge = polygon.firstEdge, before = polygon.endEdge - 1; edge < polygon.endEdge;
         before = edge++) {
        if (crossOf(edges[edge].from - edges[before].from, point - glm::dvec2(edges[before].from)) < 0)
            return false;
    }
    return true;
}

std::optional<LatticePoint> MeshTile::nearestIn(const Polygon& polygon, const LatticePoint& point) const
{
    if (contains(polygon, point))
        return point;
    glm::dvec2 nearest = edges[polygon.firstEdge].from;
    for (int edge = polygon.firstEdge, before = polygon.endEdge - 1; edge < polygon.endEdge;
         before = edge++) {
        const glm::dvec2 onEdge = nearestOnSegment(edges[before].from, edges[edge].from, point);
        if (glm::distance(onEdge, glm::dvec2(point)) < glm::distance(nearest, glm::dvec2(point)))
            nearest = onEdge;
    }
    const LatticePoint low = glm::floor(nearest);
    const LatticePoint high = glm::ceil(nearest);
    for (const LatticePoint& rounded :
         {LatticePoint(glm::round(nearest)), low, high, {low.x, high.y}, {high.x, low.y}}) {
        if (contains(polygon, rounded))
            return rounded;
    }
    return std::nullopt;
}

int MeshTile::heightAt(const Polygon& polygon, const glm::dvec2& point) const
{
    const Sheet& sheet = sheets[polygon.sheet];
    if (sheet.lowest == sheet.highest)
        return sheet.lowest;
    // On the line between two cells, it is the one on the polygon's side that counts.
    glm::dvec2 middle(0);
    for (int edge = polygon.firstEdge; edge < polygon.endEdge; ++edge)
        middle += edges[edge].from;
    middle /= polygon.endEdge - polygon.firstEdge;
    for (const double share : {1e-7, 1e-3, 1e-1, 1.0}) {
        const glm::dvec2 inside = point + (middle - point) * share;
        for (const Floor& floor : floorsAt(columnIn(*this, inside))) {
            if (static_cast<int>(floor.sheet) == polygon.sheet)
                return floor.y;
        }
    }
    return sheet.lowest;
}

int MeshTile::polygonAt(const glm::dvec3& foot) const
{
    const glm::dvec2 rounded = onLattice(foot);
    const auto find = [&](const glm::dvec2& point, const glm::dvec2& held) {
        const auto y = static_cast<int>(foot.y);
        for (const Floor& floor : floorsAt(columnIn(*this, point))) {
            if (floor.y != y)
                continue;
            for (const Polygon& polygon :
                 std::ranges::equal_range(polygons, static_cast<int>(floor.sheet), {}, &Polygon::sheet)) {
                if (contains(polygon, held) && contains(polygon, rounded) && heightAt(polygon, point) == y)
                    return static_cast<int>(&polygon - polygons.data());
            }
        }
        return -1;
    };
    const glm::dvec2 point = inLatticeUnits(foot);
    int found = find(point, point);
    found = found < 0 ? find(point, rounded) : found;
    // On the line between two cells, it may stand in either.
    for (int corner = 0;
         corner < 4 && found < 0 && (foot.x == std::floor(foot.x) || foot.z == std::floor(foot.z));
         ++corner) {
        const glm::dvec2 inCell = point + glm::dvec2(cellSides[corner] + cellSides[(corner + 1) % 4]) / 4.0;
        found = find(inCell, inCell);
    }
    return found;
}

std::pair<int, int> lineOf(const MeshTile::SeamEdge& seam)
{
    if (seam.from.x == seam.to.x)
        return {seam.to.y > seam.from.y ? 0 : 2, seam.from.x};
    return {seam.to.x < seam.from.x ? 1 : 3, seam.from.y};
}

std::vector<SeamJoin> joinSeams(const MeshTile& tile, const MeshTile& other, int side)
{
    std::vector<SeamJoin> joins;
    const int along = 1 - side;
    for (const MeshTile::SeamEdge& seam : tile.seams) {
        const auto [facing, line] = lineOf(seam);
        if (facing != side)
            continue;
        for (const MeshTile::SeamEdge& opposite :
             std::ranges::equal_range(other.seams, std::pair(side + 2, line), {}, lineOf)) {
            const LatticePoint low =
                glm::max(glm::min(seam.from, seam.to), glm::min(opposite.from, opposite.to));
            const LatticePoint high =
                glm::min(glm::max(seam.from, seam.to), glm::max(opposite.from, opposite.to));
            const glm::dvec2 sample = glm::dvec2(low) + glm::dvec2(cellSides[along]) * 0.5;
            const glm::dvec2 across = cellSides[side];
            if (low[along] < high[along] && rankOnSide(tile, sample - across, seam.sheet, side) ==
                                                rankOnSide(other, sample + across, opposite.sheet, side + 2))
                joins.push_back({seam.edge, opposite.edge, side == 0 ? low : high, side == 0 ? high : low});
        }
    }
    return joins;
}

} // namespace waywright
