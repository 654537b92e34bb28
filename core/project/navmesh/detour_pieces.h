#pragma once

#include "core/project/navmesh/game_mesh.h"

namespace waywright {

constexpr std::size_t mostDetourCorners = 6;

/// A part of a polygon that Detour can hold. Its neighbours are pieces too, and share whole sides with it.
struct DetourPiece : GroundFace {
    PolygonId polygon = 0;
    std::vector<std::size_t> doors; ///< Those that would bar it if they were shut.
};

/// A convex part of a piece that has one height. A detail mesh made of these follows steps exactly.
struct GroundPatch {
    ConvexShape shape;
    int height = 0;
};

/// Nothing if they have more corners than one detail mesh can number.
std::optional<std::vector<GroundPatch>> patchesUnder(const ConvexShape& shape, const GroundHeights& ground);

/// Cuts the polygons round each door, and until each has few enough corners and patches. Nothing if it is
/// cancelled.
std::optional<std::vector<DetourPiece>> cutForDetour(const GameMesh& mesh, const Progress* progress);

/// The side of the neighbour that lies against a side of a piece.
std::size_t twinSideOf(std::span<const DetourPiece> pieces, PolygonId piece, std::size_t side);

} // namespace waywright
