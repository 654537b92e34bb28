#pragma once

#include "core/project/navmesh/detour_layout.h"

namespace waywright {

struct DetourFile {
    std::string bytes;             ///< A set of tiles, as Recast's demo saves it.
    std::vector<double> areaCosts; ///< By area.
    bool hasExactCosts = true;
    std::vector<std::vector<std::uint32_t>>
        doors; ///< For each of the mesh's, the references of its polygons.
};

/// Fails, saying why, if Detour cannot hold the mesh or if it is cancelled. A lower `mostVertices` gives
/// smaller tiles.
Result<DetourFile> encodeDetourFile(const GameMesh& mesh, const Progress* progress = nullptr,
                                    std::size_t mostVertices = mostDetourVertices);

} // namespace waywright
