#pragma once

#include "core/exchange/moving_ai.h"
#include "core/navigation/agent.h"

namespace waywright {

// The Moving AI Lab's benchmarks for flight.

/// A point that flies, which such a level names as its agent.
Agent flyerAgent();

/// A `.3dmap`. Its box becomes the level's airspace.
Result<Level> importVoxelMap(const Path& path, Progress* progress = nullptr);

/// A `.3dscen`, whose ends are the middles of voxels. A query must lie within `airspace`.
Result<std::vector<BenchmarkQuery>> readVoxelScenario(const Path& path, const CellBox& airspace);

} // namespace waywright
