#pragma once

#include "core/simulation/sense_context.h"

namespace waywright {

/// A line that a sense traced, for the map to draw.
struct SightLine {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    bool isSensed = false;
    std::optional<glm::ivec3> blocker;
    glm::dvec3 blockedAt{0};
    std::string prop; ///< Or the structure. Empty if the ground blocks it.

    bool operator==(const SightLine&) const = default;
};

/// Why a sense gives what it does.
struct Evidence {
    std::string reason; ///< Such as "blocked by the voxel at 12, 5, 30". Empty if there is nothing to add.
    double margin = 1;  ///< How far it is from giving the opposite, from 0 up.
    std::optional<SightLine> line;
};

Evidence evidenceFor(int sense, std::span<const Value> arguments, const SenseContext& context);

} // namespace waywright
