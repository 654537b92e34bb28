#pragma once

#include "core/level/level.h"
#include "core/navigation/navmesh/nav_mesh.h"
#include "core/project/navmesh/convex_shape.h"

namespace waywright {

/// The height of the ground in each column under a polygon. A flat polygon needs only one column.
struct GroundHeights {
    glm::ivec2 first{0};
    glm::ivec2 size{1};
    int lowest = 0;
    std::vector<std::uint16_t> rises; ///< Above `lowest`, in rows along x.

    [[nodiscard]] bool isFlat() const { return rises.size() == 1; }

    /// A column that the polygon does not cover has the height of the nearest one in its row.
    [[nodiscard]] int at(const glm::ivec2& column) const
    {
        const glm::ivec2 within = glm::clamp(column - first, glm::ivec2(0), size - 1);
        return lowest + rises[static_cast<std::size_t>(within.y) * size.x + within.x];
    }

    /// A corner of `shape` on the ground. On a step, it takes the side that the shape's middle is on.
    [[nodiscard]] glm::dvec3 cornerOf(const ConvexShape& shape, std::size_t corner) const;
};

/// A convex part of the ground, and what lies beyond each of its sides.
struct GroundFace {
    ConvexShape shape;
    std::vector<PolygonId> neighbours; ///< Across the side that starts at each corner; `noPolygon` at a wall.
};

/// What a game gets of a navmesh: the kept polygons, numbered anew, with no need of the voxels.
struct GameMesh {
    struct Polygon : GroundFace {
        double cost = 1;
        std::uint32_t region = 0;
        std::uint32_t surface = 0;
        GroundHeights ground;
    };

    Agent agent;
    std::vector<Polygon> polygons;
    std::vector<NavMesh::Arc> arcs; ///< Their `link` is a place in the level's links.
    std::vector<Obstacle> doors;    ///< In voxels. The polygons take no notice of them.
};

/// Nothing if it is cancelled.
std::optional<GameMesh> gameMeshOf(const FloodedMesh& flooded, const Level& level,
                                   const Progress* progress = nullptr);

} // namespace waywright
