#pragma once

#include "core/navigation/intervals/portal_graph.h"
#include "core/navigation/navmesh/mesh_tile.h"
#include "core/navigation/navmesh/plane_view.h"

namespace waywright {

/// A tile with its seams cut to fit its neighbours', ready to be appended to the whole mesh. An edge on a
/// seam becomes one edge for each that it meets, with a wall wherever it meets none.
struct StitchedTile {
    /// An edge that a join leads out of the tile by.
    struct Portal {
        EdgeId edge = noEdge;
        std::uint32_t sheet = 0;
    };

    /// `joins` are by side, as `cellSides`. The last two are those of the neighbours, toward this tile.
    StitchedTile(const MeshTile& tile, const std::array<std::span<const SeamJoin>, 4>& joins);

    PortalGraph<PlaneView> graph;
    std::array<std::vector<Portal>, 4> portals; ///< In the order of `joins`.
    std::vector<EdgeId> rimWalls;               ///< Their corners depend on the neighbours.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> joinedSheets; ///< Its own, with the lower first.

private:
    void addPolygons(const MeshTile& tile, const std::array<std::span<const SeamJoin>, 4>& joins);
    void findCorners();
};

} // namespace waywright
