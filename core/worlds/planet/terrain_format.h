#pragma once

#include "core/base/progress.h"
#include "core/storage/files/files.h"
#include "core/storage/yaml/field.h"
#include "core/worlds/kind/ground_files.h"
#include "core/worlds/planet/navigation/shared_planet.h"

namespace waywright {

/// A planet's vertices are stored in patches of this many, so that sculpting rewrites few files.
constexpr std::size_t verticesInPatch = 2048;
constexpr std::size_t mostPlanetFaces = 1 << 24;
constexpr double largestSeaLevel = 1e12;

constexpr std::string_view facesExtension = ".faces";
constexpr std::string_view patchExtension = ".vertices";

struct TerrainReference {
    std::string file; ///< Relative to the folder of the YAML.
    Origin origin;
};

/// What a level's YAML holds of a planet. The layout of the files is in docs/formats.md.
struct TerrainList {
    double seaLevel = 0;
    TerrainReference faces;
    std::vector<TerrainReference> patches;
    Origin origin;
};

/// From a level's `sea_level` and `terrain`.
TerrainList readTerrainList(const Field& level);
/// A level's `terrain`.
Data writeTerrainList(const TerrainList& list);

/// With `lost`, a patch that cannot be read is listed there, and stretched from the land round it.
Result<SharedPlanet> loadTerrain(const TerrainList& list, const SourceFolder& folder, Progress* progress,
                                 std::map<std::size_t, Error>* lost = nullptr);

bool haveSamePatch(const Planet& a, const Planet& b, std::size_t patch);

/// Its number and a hash of its vertices.
std::string patchFileName(const Planet& planet, std::size_t patch);

/// Adds a planet's files to `files`, and lists them. Those that `earlier` has too keep their names in
/// `earlierList`, and the others' start with `prefix`. The earlier ones may both be null.
TerrainList storeTerrain(const SharedPlanet& planet, const std::string& prefix, const Planet* earlier,
                         const TerrainList* earlierList, GroundFiles& files);

} // namespace waywright
