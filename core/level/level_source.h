#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/voxel/voxel_map.h"

#include <set>

namespace waywright {

/// The file that a level was imported from, and enough of what that gave to tell the designer's work from it.
/// A game never sees it.
struct LevelSource {
    std::string file;              ///< Absolute, though a level's YAML has it from its own folder.
    std::vector<std::string> uses; ///< The other files that were read, from the folder of that one.
    std::string hash;              ///< Of them all, as they were.
    Data options;                  ///< The importer's.
    double voxelSize = 1;          ///< Before any change by the designer, as are the next two.
    VoxelMap voxels;
    std::set<std::string> things; ///< A hash of each shape, spawn and place.
    Origin origin;

    bool operator==(const LevelSource&) const = default;
};

} // namespace waywright
