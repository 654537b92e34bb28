#pragma once

#include "core/level/structure.h"
#include "core/navigation/navigator.h"
#include "core/simulation/prop_set.h"
#include "core/voxel/voxel_map.h"

namespace waywright {

class SegmentGrid;

/// All of a level that a run can change, as it stands between two changes. It never changes, so snapshots and
/// path requests share it.
struct Scenery {
    using Navigators = std::vector<std::shared_ptr<const Navigator>>; ///< By `Role::passage`.

    std::vector<Prop> doors; ///< The level's, and then the walls and obstacles that the run has added.
    std::vector<bool> isOpen;
    VoxelMap voxels;
    std::shared_ptr<const std::vector<Structure>> structures; ///< Never null.

    // `LevelRules::rebuilt` derives the rest.
    PropSet closed; ///< The closed doors, or the boxes of the structures.
    BoxTree boundsOfDoors;
    std::shared_ptr<const SegmentGrid> solidEdges;
    Navigators navigators;
    Navigators doorless;
    /// Equals of `navigators` that build nothing until they are asked. Path requests keep these, so that a
    /// history does not hold a mesh for every building that was put up.
    Navigators navigatorsForHistory;
};

} // namespace waywright
