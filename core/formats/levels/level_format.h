#pragma once

#include "core/base/progress.h"
#include "core/formats/files/files.h"
#include "core/formats/levels/place_format.h"
#include "core/formats/levels/terrain_format.h"
#include "core/level/level.h"

namespace waywright {

struct ChunkReference {
    ChunkCoord coord;
    std::string file; ///< Relative to the folder of the YAML.
    Origin origin;
};

/// What a level's YAML holds: the level without its voxels or planet, and where they are.
struct LevelFile {
    Level level;
    std::vector<ChunkReference> chunks;
    std::optional<TerrainList> terrain; ///< Only of a planet.

    /// All that it lists.
    [[nodiscard]] std::vector<std::string> groundFiles() const;
};

LevelFile readLevel(const Field& root, const std::string& fallbackName);
Data writeLevel(const LevelFile& file, Data into);
/// By the kind that a level says it is, as its file has it.
PlaceStyle writtenStyleOf(const Data& level);

/// The level with its voxels and pictures, its planet, or its shapes' images.
Result<Level> loadGround(const LevelFile& file, const SourceFolder& folder, Progress* progress = nullptr);

/// Adds the files of a level's ground to `files`, and lists them. Their paths start with `prefix` and then
/// `chunks/` or `terrain/`. What `earlier` has too keeps its path; that is null, or its level has its ground.
LevelFile storeGround(const Level& level, const std::string& prefix, const LevelFile* earlier,
                      GroundFiles& files);

} // namespace waywright
