#pragma once

#include "core/geometry/lattice.h"
#include "core/geometry/obb.h"
#include "core/navigation/agent.h"

#include <algorithm>
#include <cmath>

namespace waywright {

/// An agent as the navmesh takes it: an upright cylinder. One that fits a cell is held back from walls cell
/// by cell, and a wider one by margins that are cut out of the ground.
struct MeshBody {
    int height;
    int stepUp;
    int drop;
    double stature;
    int span;   ///< How many columns wide a passage must be.
    int radius; ///< In lattice units.

    explicit MeshBody(const Agent& agent)
        : height(static_cast<int>(std::ceil(agent.height))), stepUp(static_cast<int>(agent.stepUp)),
          drop(static_cast<int>(agent.drop)), stature(agent.height)
    {
        constexpr int half = latticeUnit / 2;
        const int wanted = static_cast<int>(std::ceil(agent.radius * latticeUnit - 1e-3));
        span = std::max(1, (wanted + half - 1) / half);
        // A gap that fits exactly must keep some width.
        radius = std::min(wanted, span * half - 1);
    }

    [[nodiscard]] bool isWide() const { return span > 1; }

    /// The highest step that it can take both ways.
    [[nodiscard]] int step() const { return std::min(stepUp, drop); }

    /// The box round it, less a hair, so that it may touch things.
    [[nodiscard]] Aabb spaceAt(const glm::dvec3& foot) const
    {
        const double half = std::max(radius, 1) / double{latticeUnit};
        return Aabb{foot - glm::dvec3(half, 0, half), foot + glm::dvec3(half, stature, half)}.grown(-1e-6);
    }
};

} // namespace waywright
