#pragma once

#include "core/geometry/lattice.h"
#include "core/geometry/obb.h"
#include "core/navigation/agent.h"

#include <algorithm>
#include <cmath>

namespace waywright {

/// An agent as the navmesh takes it: an upright box. It needs a block of `span` columns a side, and has some
/// play within the block. So a wide agent's mesh is a narrow one's, made from blocks in place of cells.
struct MeshBody {
    int height;
    int stepUp;
    int drop;
    double stature;
    int span;
    int inset; ///< From the sides of a block's middle cell, in lattice units.

    explicit MeshBody(const Agent& agent)
        : height(static_cast<int>(std::ceil(agent.height))), stepUp(static_cast<int>(agent.stepUp)),
          drop(static_cast<int>(agent.drop)), stature(agent.height)
    {
        constexpr int half = latticeUnit / 2;
        const int wanted = static_cast<int>(std::ceil(agent.radius * latticeUnit - 1e-6));
        span = std::max(1, (wanted + half - 1) / half);
        // A gap that fits exactly must keep some width.
        inset = std::min(wanted - (span - 1) * half, half - 1);
    }

    [[nodiscard]] int radius() const { return (span - 1) * latticeUnit / 2 + inset; }

    /// The highest step that it can take both ways.
    [[nodiscard]] int step() const { return std::min(stepUp, drop); }

    /// The middle of a block of even span is a corner of cells, so its mesh lies half a cell further on.
    [[nodiscard]] int shift() const { return span % 2 == 0 ? latticeUnit / 2 : 0; }

    /// Less a hair, so that it may touch things.
    [[nodiscard]] Aabb spaceAt(const glm::dvec3& foot) const
    {
        const double half = std::max(radius(), 1) / double{latticeUnit};
        return Aabb{foot - glm::dvec3(half, 0, half), foot + glm::dvec3(half, stature, half)}.grown(-1e-6);
    }
};

} // namespace waywright
