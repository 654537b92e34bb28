#pragma once

#include "core/base/result.h"

#include <optional>
#include <vector>

namespace waywright {

/// How a file becomes a level. Each importer reads only the settings for its kind of file.
struct ImportSettings {
    static constexpr double smallestVoxel = 1e-6;
    static constexpr double largestVoxel = 1e6;
    static constexpr int tallestColumn = 32767;
    static constexpr int widestHeightmap = 8193;

    static constexpr double largestPlanet = 1e12;

    bool isPlanet = false; ///< If so, `seaLevel` is a distance from the centre, up to `largestPlanet`.

    double planetScale = 1; ///< Multiplies a planet's mesh and its sea level.

    // Meshes.
    double voxelSize = 0.25; ///< In the file's units.

    // Heightmaps. Heights are in voxels.
    double heightScale = 64;         ///< The height of a white pixel's column.
    double seaLevel = 0;             ///< Lower columns are topped up with water.
    std::optional<double> snowLevel; ///< Snow lies on higher columns.
    double rockSlope = 45;           ///< Degrees. Steeper ground is bare rock.
    int rawWidth = 0;                ///< Of a RAW file, which has no header; 0 if it is square.

    // Tiled maps.
    bool isTopDown = false; ///< If so it becomes voxels, and not a side view.
    /// The names of the layers that are solid, as `tiledLayersOf` gives them, or lists of them with commas.
    /// Nothing leaves it to the importer.
    std::optional<std::vector<std::string>> solidLayers;

    [[nodiscard]] double snowLine() const { return snowLevel.value_or(0.85 * heightScale); }
};

/// What an importer decided, and what it had to do without.
struct ImportNotes {
    std::optional<std::vector<std::string>> solidLayers; ///< Only of a Tiled map.
    std::string summary; ///< Sentences for the designer, a line each. It can be empty.
    std::vector<Error> warnings;
};

/// A layer of a Tiled map that holds tiles or objects.
struct TiledLayerChoice {
    std::string name;     ///< With its groups, as in "world/ground". No two are the same.
    std::string holds;    ///< Such as "120 tiles".
    bool isSolid = false; ///< By default: whether anything in it is solid.
};

} // namespace waywright
