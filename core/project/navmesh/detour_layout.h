#pragma once

#include "core/project/navmesh/detour_mesh.h"

namespace waywright {

/// Detour numbers a tile's vertices in 16 bits. Within that, its polygons fit their 15.
constexpr std::size_t mostDetourVertices = 65535;

/// Which tile holds each piece. Tiles stand in the cells of a grid, and a crowded cell has several layers.
struct DetourLayout {
    struct Tile {
        glm::ivec2 cell{0};
        int layer = 0;
        std::vector<PolygonId> pieces;
        std::vector<std::size_t> connections; ///< Those that start in it.
    };

    struct Slot {
        std::uint32_t tile = 0;
        std::uint32_t index = 0;
    };

    glm::dvec2 origin{0}; ///< In voxels, as is `cellSize`.
    int cellSize = detourSquareSize;
    std::vector<Tile> tiles;
    std::vector<Slot> slots; ///< By piece.
    int tileBits = 0;
    int polygonBits = 0;
};

/// One tile if that holds everything; or else the finest grid that Detour's limits allow, or why none does.
Result<DetourLayout> layOutForDetour(const DetourMesh& mesh, std::size_t mostVertices);

} // namespace waywright
