#include "core/base/text.h"
#include "core/navigation/grid/footing.h"
#include "core/navigation/navmesh/draping.h"
#include "core/navigation/navmesh/tiled_mesh.h"

#include <fmt/core.h>

#include <numbers>

namespace waywright {
namespace {

/// Visits the number and content of each tile that lies within `reach` lattice units of a point.
template <typename Visit>
void forEachTileNear(const TiledMesh& mesh, const LatticePoint& point, int reach, Visit visit)
{
    const auto tileOf = [](const LatticePoint& at) {
        return glm::ivec2(glm::floor(glm::dvec2(at) / double{tileSide * latticeUnit}));
    };
    const glm::ivec2 low = tileOf(point - reach - 1);
    const glm::ivec2 high = tileOf(point + reach);
    for (int z = high.y; z >= low.y; --z) {
        for (int x = high.x; x >= low.x; --x) {
            if (const TiledMesh::Entry* entry = mesh.find({x, z}))
                visit(entry - mesh.entries().data(), *entry->tile);
        }
    }
}

bool isWithinLimits(const glm::dvec3& point)
{
    return VoxelMap::limits.grown(1).contains(cellAt(point));
}

} // namespace

std::optional<MeshPlace> NavMesh::placeExactly(const glm::dvec3& foot) const
{
    std::optional<MeshPlace> placed;
    if (!isWithinLimits(foot))
        return placed;
    forEachTileNear(*m_tiles, onLattice(foot), 0, [&](std::size_t index, const MeshTile& tile) {
        if (const int found = placed ? -1 : tile.polygonAt(foot); found >= 0)
            placed = {foot, m_firstPolygons[index] + found};
    });
    return placed;
}

Result<MeshPlace> NavMesh::place(const glm::dvec3& point) const
{
    if (const auto exact = placeExactly({point.x, std::floor(point.y), point.z}))
        return *exact;

    const NavSource& from = source();
    const auto cell = findFooting(from.voxels, from.materials,
                                  GridBody({.radius = 0, .height = from.agent.height}), point, from.scale);
    if (!cell)
        return failure(cell.error());
    const glm::dvec3 foot(point.x, cell->y, point.z);
    if (const auto exact = placeExactly(foot))
        return *exact;
    const auto propWithin = [&](double radius) {
        const Aabb space = MeshBody({.radius = radius, .height = from.agent.height}).spaceAt(foot);
        return std::ranges::find_if(from.obstacles, [&](const Obstacle& prop) {
            return prop.box.bounds().overlaps(space) && prop.gapInPlan(foot, from.agent.height) <= radius;
        });
    };
    const auto refuse = [&](const std::string& why) {
        return failure({}, fmt::format("{} is {}", formatPoint(from.scale.toUnits(point)), why));
    };
    if (const auto prop = propWithin(0); prop != from.obstacles.end())
        return refuse("taken up by the prop " + prop->name);
    // An outline stands a little proud of the disc that it holds.
    if (const auto near =
            placeNear(foot, from.agent.radius * std::numbers::sqrt2 + from.settings.tolerance + 0.05))
        return *near;
    const auto prop = propWithin(from.agent.radius);
    return refuse(fmt::format("too close to {} for the agent's radius",
                              prop != from.obstacles.end() ? "the prop " + prop->name : "a wall or a ledge"));
}

std::optional<MeshPlace> NavMesh::placeNear(const glm::dvec3& foot, double reach) const
{
    const MeshBody body(source().agent);
    const LatticePoint point = onLattice(foot);
    // Any farther along an axis, and it could come out on the other side of a wall.
    const int farthest =
        std::min(static_cast<int>(reach * latticeUnit),
                 body.radius + static_cast<int>(source().settings.tolerance * latticeUnit) + latticeUnit - 1);
    std::optional<MeshPlace> best;
    double bestScore = std::numeric_limits<double>::infinity();
    forEachTileNear(*m_tiles, point, farthest, [&](std::size_t index, const MeshTile& tile) {
        for (const MeshTile::Polygon& polygon : tile.polygons) {
            const auto isNear = [&](const LatticePoint& other) {
                return std::max(std::abs(other.x - point.x), std::abs(other.y - point.y)) <= farthest;
            };
            const auto nearest = isNear(glm::clamp(point, polygon.low, polygon.high))
                                     ? tile.nearestIn(polygon, point)
                                     : std::nullopt;
            if (!nearest || !isNear(*nearest))
                continue;
            const double distance = glm::length(glm::dvec2(*nearest - point)) / latticeUnit;
            const int y = tile.heightAt(polygon, *nearest);
            const double rise = std::abs(y - foot.y);
            if (distance > reach || rise > body.step() * std::floor(distance + 1) ||
                distance + rise >= bestScore)
                continue;
            bestScore = distance + rise;
            best = {distance == 0 ? glm::dvec3(foot.x, y, foot.z) : offLattice(*nearest, y),
                    m_firstPolygons[index] + static_cast<PolygonId>(&polygon - tile.polygons.data())};
        }
    });
    return best;
}

std::optional<MeshPlace> NavMesh::placeOn(std::uint32_t surface, double x, double z) const
{
    std::optional<MeshPlace> found;
    if (!isWithinLimits({x, 0, z}))
        return found;
    const LatticePoint point = onLattice({x, 0, z});
    forEachTileNear(*m_tiles, point, 0, [&](std::size_t index, const MeshTile& tile) {
        for (PolygonId i = 0; i < tile.polygons.size() && !found; ++i) {
            if (m_polygons[m_firstPolygons[index] + i].surface == surface &&
                tile.contains(tile.polygons[i], point))
                found = {{x, tile.heightAt(tile.polygons[i], point), z}, m_firstPolygons[index] + i};
        }
    });
    return found;
}

int NavMesh::heightAt(PolygonId polygon, const glm::dvec2& point) const
{
    const std::uint32_t index = m_polygons[polygon].tile;
    const MeshTile& tile = *m_tiles->entries()[index].tile;
    return tile.heightAt(tile.polygons[polygon - m_firstPolygons[index]], point);
}

bool NavMesh::isFlat(PolygonId polygon) const
{
    const MeshTile::Sheet& sheet =
        m_tiles->entries()[m_polygons[polygon].tile].tile->sheets[m_polygons[polygon].sheet];
    return sheet.lowest == sheet.highest;
}

std::vector<glm::dvec3> NavMesh::drape(PolygonId polygon, const glm::dvec2& from, const glm::dvec2& to) const
{
    Draping draping(*this, from, to);
    draping.goThrough(polygon, 1);
    std::vector<glm::dvec3> points;
    draping.addPointsTo(points);
    return points;
}

void NavMesh::forEachCell(const std::function<void(const glm::ivec3& cell, PolygonId polygon)>& visit) const
{
    for (PolygonId polygon = 0; polygon < m_polygons.size(); ++polygon)
        forEachCellOf(polygon, [&](const glm::ivec3& cell) { visit(cell, polygon); });
}

void NavMesh::forEachCellOf(PolygonId polygon, const std::function<void(const glm::ivec3& cell)>& visit) const
{
    const std::span<const Edge> sides = edgesOf(polygon);
    const auto [north, south] = std::ranges::minmax(sides, {}, [](const Edge& edge) { return edge.from.y; });
    // A middle that lies on a portal belongs to the polygon toward +x, or else +z.
    const auto firstCellFrom = [](double at) { return static_cast<int>(std::ceil(at / latticeUnit - 0.5)); };
    for (int z = firstCellFrom(north.from.y); z < firstCellFrom(south.from.y); ++z) {
        const int row = z * latticeUnit + latticeUnit / 2;
        std::array<int, 2> ends{};
        for (std::size_t i = 0, before = sides.size() - 1; i < sides.size(); before = i++) {
            const bool rises = sides[before].from.y < sides[i].from.y;
            const glm::dvec2 low = sides[rises ? before : i].from;
            const glm::dvec2 high = sides[rises ? i : before].from;
            if (low.y <= row && row < high.y)
                ends[rises ? 1 : 0] =
                    firstCellFrom(low.x + (high.x - low.x) * (row - low.y) / (high.y - low.y));
        }
        for (int x = ends[0]; x < ends[1]; ++x)
            visit({x, heightAt(polygon, glm::dvec2(x * latticeUnit + latticeUnit / 2, row)), z});
    }
}

} // namespace waywright
