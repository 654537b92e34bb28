#pragma once

#include "core/navigation/navigator.h"
#include "core/search/explanations.h"
#include "core/search/trace_cursor.h"
#include "core/voxel/voxel_scale.h"

namespace waywright {

struct PlacedNode {
    glm::ivec3 cell;
    TraceIndex node;
};

/// One search with every step recorded, and what follows from it.
struct Searched {
    SearchSettings settings;
    PathResult result;
    std::optional<TraceCursor> cursor; ///< Nothing if it never began, as when its start is inside a wall.
    std::vector<PlacedNode> cells;     ///< Every cell that it ever opens, by y, then z, then x.
    std::optional<DeadEnd> deadEnd;
    PathResult partial;             ///< If it fails, the path to the nearest place.
    std::optional<double> cheapest; ///< If its path is not.
    bool isCheapest = false;        ///< If that is known.

    bool flies = false;

    /// Whether its nodes are figures of the navmesh, and not cells.
    [[nodiscard]] bool isOnMesh() const
    {
        return cursor && figureOf(cursor->trace().nodes.front().shape) != nullptr;
    }

    [[nodiscard]] VoxelScale scale() const { return {cursor ? cursor->trace().limits.voxelSize : 1}; }

    /// `noIndex` if the search never opens it.
    [[nodiscard]] TraceIndex nodeAt(const glm::ivec3& cell) const;
    [[nodiscard]] std::size_t stepCount() const { return cursor ? cursor->trace().stepCount() : 0; }
    [[nodiscard]] bool isAtEnd() const { return cursor && cursor->step() == stepCount(); }
};

/// Its cursor is at the last step.
Searched searchAndRecord(const Navigator& navigator, PathQuery query);

} // namespace waywright
