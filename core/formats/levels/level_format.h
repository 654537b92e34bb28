#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/storage/fields/place_format.h"
#include "core/storage/files/files.h"
#include "core/worlds/kind/level_file.h"

namespace waywright {

LevelFile readLevel(const Field& root, const std::string& fallbackName);
Data writeLevel(const LevelFile& file, Data into);
/// By the kind that a level says it is, as its file has it.
PlaceStyle writtenStyleOf(const Data& level);

/// The level with all of its ground and pictures.
Result<Level> loadGround(const LevelFile& file, const SourceFolder& folder, Progress* progress = nullptr);

/// Adds the files of a level's ground to `files`, and lists them. Their paths start with `prefix` and then
/// `chunks/` or `terrain/`. What `earlier` has too keeps its path; that is null, or its level has its ground.
LevelFile storeGround(const Level& level, const std::string& prefix, const LevelFile* earlier,
                      GroundFiles& files);

} // namespace waywright
