#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

/// A map of the Moving AI benchmarks, as a floor at y = 0 with walls on it. Its column is x, its row z.
Result<Level> importMovingAiMap(const Path& path, Progress* progress = nullptr);

struct BenchmarkQuery {
    glm::dvec3 from{0}; ///< The middle of a cell, on the floor.
    glm::dvec3 to{0};
    double publishedLength = 0;
};

/// Reads a `.scen` file. A query must lie within `area`, the bounds of its map.
Result<std::vector<BenchmarkQuery>> readMovingAiScenario(const Path& path, const CellBox& area);

} // namespace waywright
