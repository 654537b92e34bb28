#pragma once

#include "core/level/level.h"
#include "core/storage/files/files.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// Without its voxels.
std::optional<LevelSource> readSource(const Field& map);
Data writeSource(const LevelSource& source);

// `folder` is that of the level's YAML, or empty if it has none yet.
void makeSourceAbsolute(Level& level, const Path& folder);
void makeSourceRelative(Level& level, const Path& folder);

} // namespace waywright
