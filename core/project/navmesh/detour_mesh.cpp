#include "core/project/navmesh/detour_mesh.h"

#include "core/navigation/navmesh/mesh_body.h"

#include <algorithm>
#include <map>

namespace waywright {
namespace {

/// A little inside a piece and inside one column, so that neither its polygon nor its height is in doubt.
MeshPlace placeInsidePiece(const DetourMesh& mesh, PolygonId piece, const glm::dvec3& point)
{
    constexpr double reach = 0.002;
    constexpr double roomyArea = 0.05;
    const ConvexShape& shape = mesh.pieces[piece].shape;
    const GroundHeights& ground = mesh.polygonOf(piece).ground;
    const glm::dvec2 plan(point.x, point.z);
    glm::dvec2 best = middleOfShape(shape);
    double leastFault = std::numeric_limits<double>::max();
    const glm::ivec2 first = glm::floor(plan - reach);
    const glm::ivec2 last = glm::floor(plan + reach);
    for (glm::ivec2 column = first; column.y <= last.y; ++column.y) {
        for (column.x = first.x; column.x <= last.x; ++column.x) {
            const ConvexShape part = partOfShape(shape, column, column + 1);
            const double area = areaOfShape(part);
            const double fault = std::abs(ground.at(column) - point.y) - area;
            if (area <= 0 || fault >= leastFault)
                continue;
            leastFault = fault;
            const glm::dvec2 nudged = glm::mix(plan, middleOfShape(part), 1.0 / 16);
            best = area > roomyArea && depthInShape(part, nudged) > reach ? nudged : middleOfShape(part);
        }
    }
    return {{best.x, ground.at(glm::floor(best)), best.y}, piece};
}

bool connectArcs(DetourMesh& mesh, const Progress* progress)
{
    std::vector<std::vector<PolygonId>> piecesOfPolygons(mesh.source.polygons.size());
    for (PolygonId id = 0; id < mesh.pieces.size(); ++id)
        piecesOfPolygons[mesh.pieces[id].polygon].push_back(id);
    const auto pieceAt = [&](const MeshPlace& place) {
        return std::ranges::max(piecesOfPolygons[place.polygon], {}, [&](PolygonId id) {
            return depthInShape(mesh.pieces[id].shape, {place.point.x, place.point.z});
        });
    };

    // Each connection takes a node of a Detour search, so of ledges side by side one is enough.
    constexpr double ledgeSpacing = 4;
    std::set<std::tuple<PolygonId, PolygonId, int, int>> ledges;
    for (std::uint32_t number = 0; number < mesh.source.arcs.size(); ++number) {
        if (progress != nullptr && progress->cancelled())
            return false;
        const NavMesh::Arc& arc = mesh.source.arcs[number];
        const PolygonId from = pieceAt(arc.from);
        const PolygonId to = pieceAt(arc.to);
        const bool isLedge = arc.kind == NavLink::Kind::Ledge;
        const glm::ivec3 block = glm::floor(arc.from.point / ledgeSpacing);
        if (isLedge && !ledges.emplace(from, to, block.x, block.z).second)
            continue;
        DetourConnection connection{placeInsidePiece(mesh, from, arc.from.point),
                                    placeInsidePiece(mesh, to, arc.to.point), mesh.polygonOf(to).cost,
                                    detourLinkFlags[static_cast<std::size_t>(arc.kind)], number};
        if (const double length = glm::distance(arc.from.point, arc.to.point); !isLedge && length > 0)
            connection.cost = std::round(arc.cost / length * 1000) / 1000;
        mesh.connections.push_back(connection);
    }
    return true;
}

/// A portal on the border of a square, as Detour sees it: a straight line in the border's upright plane.
struct BorderPortal {
    PolygonId piece = 0;
    std::size_t side = 0;
    bool isBefore = false; ///< Whether its piece is on the lower side of the border.
    glm::dvec2 low{0};     ///< The place along the border, and the height.
    glm::dvec2 high{0};

    [[nodiscard]] double heightAt(double along) const
    {
        return glm::mix(low.y, high.y, (along - low.x) / (high.x - low.x));
    }
};

/// The least height between two portals, where they overlap once `margin` is taken from each end.
double gapBetween(const BorderPortal& a, const BorderPortal& b, double margin)
{
    const double first = std::max(a.low.x, b.low.x) + margin;
    const double last = std::min(a.high.x, b.high.x) - margin;
    if (first > last)
        return std::numeric_limits<double>::max();
    const double atFirst = a.heightAt(first) - b.heightAt(first);
    const double atLast = a.heightAt(last) - b.heightAt(last);
    return atFirst * atLast < 0 ? 0 : std::min(std::abs(atFirst), std::abs(atLast));
}

/// By the square before the border, and the axis that crosses it.
std::map<std::array<int, 3>, std::vector<BorderPortal>> portalsOnBorders(const DetourMesh& mesh)
{
    std::map<std::array<int, 3>, std::vector<BorderPortal>> borders;
    for (PolygonId id = 0; id < mesh.pieces.size(); ++id) {
        const DetourPiece& piece = mesh.pieces[id];
        for (std::size_t side = 0; side < piece.shape.size(); ++side) {
            const PolygonId other = piece.neighbours[side];
            if (other == noPolygon || mesh.squares[other] == mesh.squares[id])
                continue;
            const int axis = mesh.squares[other].x != mesh.squares[id].x ? 0 : 1;
            const auto endAt = [&](std::size_t corner) {
                const glm::vec3 point(
                    mesh.polygonOf(id).ground.cornerOf(piece.shape, corner % piece.shape.size()));
                return glm::dvec2(axis == 0 ? point.z : point.x, point.y);
            };
            BorderPortal portal{id, side, mesh.squares[other][axis] > mesh.squares[id][axis], endAt(side),
                                endAt(side + 1)};
            if (portal.low.x > portal.high.x)
                std::swap(portal.low, portal.high);
            const glm::ivec2 square = glm::min(mesh.squares[id], mesh.squares[other]);
            borders[{square.x, square.y, axis}].push_back(portal);
        }
    }
    return borders;
}

/// Detour does not keep who is across a tile's border. It joins the portals that overlap by 0.02 and come
/// within twice the climb, so any for which that gives the wrong answer, or nearly, become connections.
void connectUnsafePortals(DetourMesh& mesh)
{
    for (const auto& [border, portals] : portalsOnBorders(mesh)) {
        for (const BorderPortal& portal : portals) {
            const PolygonId neighbour = mesh.pieces[portal.piece].neighbours[portal.side];
            const std::size_t twin = twinSideOf(mesh.pieces, portal.piece, portal.side);
            const auto isMisjudged = [&](const BorderPortal& other) {
                if (other.piece == neighbour && other.side == twin)
                    return gapBetween(portal, other, 0.02) > 2 * mesh.climb;
                return other.isBefore != portal.isBefore &&
                       gapBetween(portal, other, 0.004) < 2 * mesh.climb + 0.1;
            };
            if (std::ranges::any_of(portals, isMisjudged))
                mesh.unsafePortals.insert({{portal.piece, portal.side}, {neighbour, twin}});
        }
    }
    for (const auto& [id, side] : mesh.unsafePortals) {
        const DetourPiece& piece = mesh.pieces[id];
        const GameMesh::Polygon& polygon = mesh.polygonOf(id);
        const glm::dvec3 middle = (polygon.ground.cornerOf(piece.shape, side) +
                                   polygon.ground.cornerOf(piece.shape, (side + 1) % piece.shape.size())) /
                                  2.0;
        mesh.connections.push_back({placeInsidePiece(mesh, id, middle),
                                    placeInsidePiece(mesh, piece.neighbours[side], middle), polygon.cost});
    }
}

} // namespace

std::optional<DetourMesh> detourMeshOf(const GameMesh& mesh, const Progress* progress)
{
    auto pieces = cutForDetour(mesh, progress);
    if (!pieces)
        return std::nullopt;
    DetourMesh detour{mesh, std::move(*pieces)};
    const MeshBody body(mesh.agent);

    for (const DetourPiece& piece : detour.pieces)
        detour.squares.emplace_back(glm::floor(middleOfShape(piece.shape) / double{detourSquareSize}));
    // Twice this is more than a step, and less than the height from one storey to the next.
    detour.climb = std::min(body.step(), body.height) / 2.0 + 0.125;
    if (!connectArcs(detour, progress))
        return std::nullopt;
    connectUnsafePortals(detour);
    return detour;
}

} // namespace waywright
