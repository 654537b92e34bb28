#pragma once

#include "core/project/navmesh/detour_mesh.h"

namespace waywright {

/// Detour keeps no costs. Each polygon has an area, and the game gives each area a cost.
struct DetourAreas {
    static constexpr std::size_t most = 64;

    std::vector<double> costs; ///< By area, in rising order.
    bool isExact = true;       ///< False if some costs have had to share an area.

    explicit DetourAreas(const DetourMesh& mesh);

    /// The one of the nearest cost.
    [[nodiscard]] int areaFor(double cost) const;
};

} // namespace waywright
