#include "core/project/navmesh/game_mesh.h"

#include <algorithm>

namespace waywright {
namespace {

GroundHeights groundUnder(const NavMesh& mesh, PolygonId polygon, const ConvexShape& shape)
{
    const auto heightIn = [&](const ConvexShape& part) {
        return mesh.heightAt(polygon, middleOfShape(part) * double{latticeUnit});
    };
    const auto [first, end] = columnsUnderShape(shape);
    if (mesh.isFlat(polygon))
        return {first, glm::ivec2(1), heightIn(shape), {0}};

    std::vector<int> heights;
    for (int z = first.y; z < end.y; ++z) {
        const ConvexShape row = sliceOfShape(shape, 1, z, z + 1);
        const ColumnRange covered = columnsUnderShape(row);
        for (int x = first.x; x < end.x; ++x) {
            if (x > first.x && (x <= covered.first.x || x >= covered.end.x)) {
                heights.push_back(heights.back());
                continue;
            }
            const int nearest = std::max(x, covered.first.x);
            const ConvexShape part = sliceOfShape(row, 0, nearest, nearest + 1);
            heights.push_back(heightIn(part.empty() ? row : part));
        }
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (lowest == highest)
        return {first, glm::ivec2(1), lowest, {0}};
    GroundHeights ground{first, end - first, lowest};
    ground.rises.reserve(heights.size());
    for (const int height : heights)
        ground.rises.push_back(static_cast<std::uint16_t>(height - lowest));
    return ground;
}

} // namespace

glm::dvec3 GroundHeights::cornerOf(const ConvexShape& shape, std::size_t corner) const
{
    const glm::dvec2& point = shape[corner];
    return {point.x, at(glm::floor(glm::mix(point, middleOfShape(shape), 1e-6))), point.y};
}

std::optional<GameMesh> gameMeshOf(const FloodedMesh& flooded, const Level& level, const Progress* progress)
{
    const NavMesh& mesh = *flooded.mesh;
    std::vector<PolygonId> numbers;
    for (PolygonId id = 0, count = 0; id < mesh.polygons().size(); ++id)
        numbers.push_back(flooded.keeps(id) ? count++ : noPolygon);

    GameMesh game{mesh.source().agent};
    for (PolygonId id = 0; id < numbers.size(); ++id) {
        if (progress != nullptr && progress->cancelled())
            return std::nullopt;
        if (numbers[id] == noPolygon)
            continue;
        const NavMesh::Polygon& original = mesh.polygons()[id];
        GameMesh::Polygon polygon{{}, original.cost, original.region, original.surface};
        for (const NavMesh::Edge& edge : mesh.edgesOf(id)) {
            polygon.shape.push_back(glm::dvec2(edge.from) / double{latticeUnit});
            polygon.neighbours.push_back(edge.twin == noEdge ? noPolygon : numbers[mesh.polygonAcross(edge)]);
        }
        polygon.ground = groundUnder(mesh, id, polygon.shape);
        game.polygons.push_back(std::move(polygon));
    }

    for (NavMesh::Arc arc : mesh.arcs()) {
        arc.from.polygon = numbers[arc.from.polygon];
        arc.to.polygon = numbers[arc.to.polygon];
        if (arc.from.polygon == noPolygon || arc.to.polygon == noPolygon)
            continue;
        if (arc.link >= 0) {
            // The source may hold only the links that this agent can use.
            const auto found =
                std::ranges::find(level.links, mesh.source().links[arc.link].name, &NavLink::name);
            arc.link = found == level.links.end() ? -1 : static_cast<int>(found - level.links.begin());
        }
        game.arcs.push_back(arc);
    }
    for (const Prop& prop : level.props) {
        if (prop.door && prop.blocksMovement)
            game.doors.push_back({level.scale.toVoxels(prop.box()), prop.name});
    }
    return game;
}

} // namespace waywright
