#pragma once

#include "core/project/navmesh/detour_pieces.h"

#include <set>

namespace waywright {

/// Every polygon lies within one square of this many voxels, and a Detour tile is made of whole squares.
constexpr int detourSquareSize = Chunk::side;

// The bits of a Detour polygon's flags. The first three mean the same in Recast's demo, which also uses 2 for
// water and 16 for what is disabled.
constexpr std::uint16_t detourWalkFlag = 1;
constexpr std::uint16_t detourDoorFlag = 4;
/// In the order of `NavLink::Kind`.
constexpr std::array<std::uint16_t, 4> detourLinkFlags{8, 32, 64, 128};

/// A one-way off-mesh connection. Its ends lie strictly inside their pieces, which is how Detour finds them.
struct DetourConnection {
    static constexpr std::uint32_t noArc = std::numeric_limits<std::uint32_t>::max();

    MeshPlace from;
    MeshPlace to;
    double cost = 1; ///< For each voxel of its length.
    std::uint16_t flags = detourWalkFlag;
    std::uint32_t arc = noArc; ///< One with no arc stands in for a portal, if that lies between two tiles.
};

/// A navmesh in Detour's terms, before it is shared out among tiles.
struct DetourMesh {
    const GameMesh& source;
    std::vector<DetourPiece> pieces;
    std::vector<glm::ivec2> squares; ///< By piece.
    std::vector<DetourConnection> connections;

    /// As a piece and its side: portals between squares that Detour would miss, or join to another storey.
    std::set<std::pair<PolygonId, std::size_t>> unsafePortals;

    double climb = 0; ///< Detour joins the borders of tiles where they are within twice this height.

    [[nodiscard]] const GameMesh::Polygon& polygonOf(PolygonId piece) const
    {
        return source.polygons[pieces[piece].polygon];
    }
};

/// Nothing if it is cancelled.
std::optional<DetourMesh> detourMeshOf(const GameMesh& mesh, const Progress* progress);

} // namespace waywright
