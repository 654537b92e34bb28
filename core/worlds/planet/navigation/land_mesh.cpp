#include "core/worlds/planet/navigation/land_mesh.h"

#include "core/geometry/orientation.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace waywright {
namespace {

using CubeKey = std::array<int, 3>;

CubeKey keyOnCube(const CubePoint& point)
{
    return {point.x, point.y, point.z};
}

/// The ends of all edges that lie on seams. A seam runs along one of the cube's axes, on its edges too.
class SeamStops {
public:
    void add(const CubePoint& from, const CubePoint& to)
    {
        const int axis = axisOf(from, to);
        m_stops.insert({stopAt(from, axis), stopAt(to, axis)});
    }

    /// From `from` to `to`, with every stop between them.
    [[nodiscard]] std::vector<CubePoint> along(const CubePoint& from, const CubePoint& to) const
    {
        const int axis = axisOf(from, to);
        const auto [low, high] = std::minmax({stopAt(from, axis), stopAt(to, axis)});
        std::vector<CubePoint> points;
        for (auto stop = m_stops.find(low); stop != m_stops.end() && *stop <= high; ++stop)
            points.emplace_back(from)[axis] = stop->back();
        if (from[axis] > to[axis])
            std::ranges::reverse(points);
        return points;
    }

private:
    using Stop = std::array<int, 4>;

    static int axisOf(const CubePoint& from, const CubePoint& to)
    {
        return from.x != to.x ? 0 : from.y != to.y ? 1 : 2;
    }
    static Stop stopAt(const CubePoint& point, int axis)
    {
        return {axis, point[(axis + 1) % 3], point[(axis + 2) % 3], point[axis]};
    }

    std::set<Stop> m_stops;
};

} // namespace

std::shared_ptr<const LandMesh> LandMesh::build(const LandSource& source, const LandMesh* earlier,
                                                Progress* progress)
{
    auto mesh = std::make_shared<LandMesh>();
    mesh->m_tiles = buildLandTiles(source, earlier != nullptr ? &earlier->m_tiles : nullptr, progress);
    if (mesh->m_tiles.tiles.empty())
        return nullptr;
    mesh->joinTiles();
    return mesh;
}

/// An edge on a seam is cut wherever one on either side ends. A piece that has no opposite is a wall.
void LandMesh::joinTiles()
{
    SeamStops stops;
    for (int tile = 0; tile < m_tiles.layout.count(); ++tile) {
        for (const MeshTile::SeamEdge& seam : m_tiles.tiles[tile]->mesh.seams)
            stops.add(m_tiles.layout.faceOf(tile).lifted(seam.from),
                      m_tiles.layout.faceOf(tile).lifted(seam.to));
    }
    const auto addEdge = [this](const CubePoint& from, EdgeId twin) {
        const auto edge = static_cast<EdgeId>(m_graph.sides.size());
        m_graph.addEdge(from, twin);
        return edge;
    };
    std::map<std::pair<CubeKey, CubeKey>, EdgeId> pieces;
    for (int index = 0; index < m_tiles.layout.count(); ++index) {
        const MeshTile& tile = m_tiles.tiles[index]->mesh;
        const auto startOf = [&](int edge) {
            return m_tiles.layout.faceOf(index).lifted(tile.edges[edge].from);
        };
        std::vector<EdgeId> numbers(tile.edges.size(), noEdge);
        m_firstPolygons.push_back(static_cast<PolygonId>(m_graph.firstEdges.size() - 1));
        for (const MeshTile::Polygon& polygon : tile.polygons) {
            for (int edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
                if (const int twin = tile.edges[edge].twin; twin != MeshTile::seam) {
                    numbers[edge] = addEdge(startOf(edge), twin == MeshTile::wall ? noEdge : numbers[twin]);
                    continue;
                }
                const std::vector<CubePoint> points = stops.along(
                    startOf(edge), startOf(edge + 1 < polygon.endEdge ? edge + 1 : polygon.firstEdge));
                for (std::size_t i = 1; i < points.size(); ++i) {
                    const auto opposite = pieces.find({keyOnCube(points[i]), keyOnCube(points[i - 1])});
                    pieces[{keyOnCube(points[i - 1]), keyOnCube(points[i])}] =
                        addEdge(points[i - 1], opposite != pieces.end() ? opposite->second : noEdge);
                }
            }
            m_graph.endPolygon();
            m_tilesOfPolygons.push_back(index);
        }
    }
    m_firstPolygons.push_back(static_cast<PolygonId>(m_tilesOfPolygons.size()));
    for (EdgeId edge = 0; edge < m_graph.sides.size(); ++edge) {
        if (m_graph.sides[edge].twin == noEdge)
            m_graph.findCornerAt(edge);
    }
    m_graph.findDeadEnds([](PolygonId) { return std::size_t{0}; });
}

std::optional<LandMesh::Place> LandMesh::placeExactly(const glm::dvec3& direction) const
{
    const CubeFace face = CubeFace::holding(direction);
    const LatticePoint point = face.flattened(direction);
    const int index = m_tiles.layout.numberOf(face, m_tiles.layout.cellOf(point));
    const MeshTile& tile = m_tiles.tiles[index]->mesh;
    for (PolygonId polygon = 0; polygon < tile.polygons.size(); ++polygon) {
        if (tile.contains(tile.polygons[polygon], point))
            return Place{direction, face.lifted(point), m_firstPolygons[index] + polygon};
    }
    return std::nullopt;
}

Result<LandMesh::Place> LandMesh::place(const glm::dvec3& direction) const
{
    if (const auto exact = placeExactly(direction))
        return *exact;
    const Planet::Ground ground = planet().groundAt(direction);
    if (ground.elevation <= 0)
        return failure({}, describePlace(direction) + " is in the water");
    if (const auto inside = structures().at(direction))
        return failure({}, fmt::format("{} is inside {}", describePlace(direction), *inside));
    if (const auto nearest = nearestTo(ground, direction))
        return *nearest;
    return failure({}, fmt::format("{} is too close to {} for the agent's radius", describePlace(direction),
                                   surroundings().at(direction).value_or("the water")));
}

std::optional<LandMesh::Place> LandMesh::nearestTo(const Planet::Ground& ground,
                                                   const glm::dvec3& direction) const
{
    std::optional<Place> best;
    double bestAngle = 1.5 * source().clearance() + 8 * shoreMargin / cubeReach;
    const double widestTile = 2.0 * m_tiles.layout.side() / cubeReach;
    for (int index = 0; index < m_tiles.layout.count(); ++index) {
        const CubeFace face = m_tiles.layout.faceOf(index);
        if (face.turned(direction).z < 0.1 * glm::length(direction) ||
            angleBetween(face.lifted(m_tiles.layout.cornerOf(index)), direction) > widestTile + bestAngle)
            continue;
        const MeshTile& tile = m_tiles.tiles[index]->mesh;
        for (PolygonId polygon = 0; polygon < tile.polygons.size(); ++polygon) {
            const auto nearest = tile.nearestIn(tile.polygons[polygon], face.flattened(direction));
            if (!nearest || angleBetween(face.lifted(*nearest), direction) >= bestAngle)
                continue;
            // The nearest may lie across a stream or a wall.
            std::vector<Planet::Ground> line{ground};
            planet().drapeArc(direction, face.lifted(*nearest), line);
            if (std::ranges::min(line, {}, &Planet::Ground::elevation).elevation <= 0 ||
                structures().crossedBy(direction, face.lifted(*nearest)))
                continue;
            best = {face.lifted(*nearest), face.lifted(*nearest), m_firstPolygons[index] + polygon};
            bestAngle = angleBetween(best->direction, direction);
        }
    }
    return best;
}

std::vector<PolygonId> LandMesh::polygonsAt(const CubePoint& point, PolygonId polygon) const
{
    const SphereView view{point};
    std::vector<PolygonId> polygons{polygon};
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (EdgeId edge = m_graph.firstEdges[polygons[i]]; edge < m_graph.firstEdges[polygons[i] + 1];
             ++edge) {
            const Graph::Side& side = m_graph.sides[edge];
            const CubePoint& end = m_graph.sides[side.next].from;
            if (side.twin == noEdge || view.sideOf(side.from, end) != 0 || view.dot(side.from, end) > 0)
                continue;
            if (const PolygonId next = m_graph.sides[side.twin].polygon;
                std::ranges::count(polygons, next) == 0)
                polygons.push_back(next);
        }
    }
    return polygons;
}

const Footprints& LandMesh::structures() const
{
    return *m_structures.get(
        [this] { return std::make_shared<Footprints>(Footprints::ofStructures(source(), 0)); });
}

const Footprints& LandMesh::surroundings() const
{
    return *m_surroundings.get([this] {
        return std::make_shared<Footprints>(
            Footprints::ofStructures(source(), source().clearance() / roundingOvershoot));
    });
}

bool LandMesh::isObstructed(std::span<const glm::dvec3> line) const
{
    return surroundings().crossedBy(line).has_value();
}

std::string LandMesh::whyApart(const Place& from, const Place& to) const
{
    const auto landMassOf = [this](const Place& place) {
        return planet().landMassAt(planet().groundAt(place.direction));
    };
    const auto isSolid = [](const Structure& structure) { return structure.kind != Structure::Kind::Road; };
    if (landMassOf(from) == landMassOf(to) && std::ranges::any_of(source().structures, isSolid))
        return "the goal is on another land mass: structures or a neck that is too thin cut it off";
    return "the goal is on another land mass";
}

bool LandMesh::isClear(const Place& from, const Place& to) const
{
    if (to.point == -from.point)
        return false;
    const Meridian line(from.point, to.point);
    // Through a vertex or along an edge, more than one polygon can come next.
    std::vector<PolygonId> reached{from.polygon};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        bool holdsEnd = true;
        for (EdgeId edge = m_graph.firstEdges[reached[i]]; edge < m_graph.firstEdges[reached[i] + 1];
             ++edge) {
            const auto& side = m_graph.sides[edge];
            const CubePoint& leftEnd = m_graph.sides[side.next].from;
            const std::int64_t endInside = SphereView{side.from}.sideOf(leftEnd, to.point);
            holdsEnd = holdsEnd && endInside >= 0;
            if (side.twin == noEdge || endInside > 0 || line.sideOf(side.from) > 0 ||
                line.sideOf(leftEnd) < 0)
                continue;
            if (const PolygonId next = m_graph.sides[side.twin].polygon;
                std::ranges::count(reached, next) == 0)
                reached.push_back(next);
        }
        if (holdsEnd)
            return true;
    }
    return false;
}

} // namespace waywright
