#include "core/project/navmesh/detour_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

namespace waywright {
namespace {

/// Detour looks at no more of a cell's layers than this.
constexpr int mostDetourLayers = 32;

/// A reference has 32 bits, and Detour wants 10 of them for its salt.
constexpr int mostReferenceBits = 22;

struct SquareLoad {
    std::vector<PolygonId> pieces;
    std::size_t vertexCount = 0;
};

using SquareLoads = std::map<std::pair<int, int>, SquareLoad>;

int bitsToNumber(std::size_t count)
{
    return std::countr_zero(std::bit_ceil(count));
}

/// With cells of `span` squares a side, counted from the square `first`. Layers share a cell out by squares,
/// not by height, so that no end of a connection lies over two of them.
std::optional<DetourLayout> layoutWithSpan(const DetourMesh& mesh, const SquareLoads& loads,
                                           const glm::ivec2& first, int span, std::size_t mostVertices)
{
    DetourLayout layout{glm::dvec2(first * detourSquareSize), span * detourSquareSize};
    layout.slots.resize(mesh.pieces.size());
    struct TopLayer {
        std::uint32_t tile = 0;
        int count = 0;
        std::size_t room = 0;
    };
    std::map<std::pair<int, int>, TopLayer> tops;
    for (const auto& [square, load] : loads) {
        const glm::ivec2 cell = (glm::ivec2(square.first, square.second) - first) / span;
        TopLayer& top = tops[{cell.x, cell.y}];
        if (load.vertexCount > top.room) {
            if (top.count == mostDetourLayers)
                return std::nullopt;
            layout.tiles.push_back({cell, top.count});
            top = {static_cast<std::uint32_t>(layout.tiles.size() - 1), top.count + 1, mostVertices};
        }
        top.room -= load.vertexCount;
        std::vector<PolygonId>& pieces = layout.tiles[top.tile].pieces;
        for (const PolygonId piece : load.pieces) {
            layout.slots[piece] = {top.tile, static_cast<std::uint32_t>(pieces.size())};
            pieces.push_back(piece);
        }
    }
    for (std::size_t i = 0; i < mesh.connections.size(); ++i) {
        const DetourConnection& connection = mesh.connections[i];
        DetourLayout::Tile& from = layout.tiles[layout.slots[connection.from.polygon].tile];
        const DetourLayout::Tile& to = layout.tiles[layout.slots[connection.to.polygon].tile];
        // Detour looks for the far end only in the cells around.
        if (std::abs(from.cell.x - to.cell.x) > 1 || std::abs(from.cell.y - to.cell.y) > 1)
            return std::nullopt;
        if (connection.arc != DetourConnection::noArc || &from != &to)
            from.connections.push_back(i);
    }
    layout.tileBits = bitsToNumber(layout.tiles.size());
    for (const DetourLayout::Tile& tile : layout.tiles)
        layout.polygonBits =
            std::max(layout.polygonBits, bitsToNumber(tile.pieces.size() + tile.connections.size()));
    if (layout.tileBits + layout.polygonBits > mostReferenceBits)
        return std::nullopt;
    return layout;
}

} // namespace

Result<DetourLayout> layOutForDetour(const DetourMesh& mesh, std::size_t mostVertices)
{
    if (mesh.pieces.empty())
        return DetourLayout();
    SquareLoads loads;
    const auto loadOf = [&](PolygonId piece) -> SquareLoad& {
        return loads[{mesh.squares[piece].x, mesh.squares[piece].y}];
    };
    glm::ivec2 first = mesh.squares.front();
    glm::ivec2 last = first;
    for (PolygonId id = 0; id < mesh.pieces.size(); ++id) {
        loadOf(id).pieces.push_back(id);
        loadOf(id).vertexCount += mesh.pieces[id].shape.size();
        first = glm::min(first, mesh.squares[id]);
        last = glm::max(last, mesh.squares[id]);
    }
    for (const DetourConnection& connection : mesh.connections)
        loadOf(connection.from.polygon).vertexCount += 2;

    std::size_t vertexCount = 0;
    for (const auto& [square, load] : loads) {
        if (load.vertexCount > mostVertices)
            return failure({},
                           fmt::format("the {0} by {0} voxels from x = {1}, z = {2} need {3} vertices, and "
                                       "a Detour tile holds {4}",
                                       detourSquareSize, square.first * detourSquareSize,
                                       square.second * detourSquareSize, load.vertexCount, mostVertices));
        vertexCount += load.vertexCount;
    }
    const int widest = std::max(last.x - first.x, last.y - first.y) + 1;
    for (int span = vertexCount <= mostVertices ? widest : 1; span <= widest; span += 1 + span / 4) {
        if (auto layout = layoutWithSpan(mesh, loads, first, span, mostVertices))
            return std::move(*layout);
    }
    if (auto layout = layoutWithSpan(mesh, loads, first, widest, mostVertices))
        return std::move(*layout);
    return failure({}, fmt::format("its {} polygons and {} connections are more than Detour can number, in "
                                   "tiles wide enough for its longest link",
                                   mesh.pieces.size(), mesh.connections.size()));
}

} // namespace waywright
