#pragma once

#include <optional>

namespace waywright {

/// How a file becomes voxels. Each importer reads only the settings for its kind of file.
struct ImportSettings {
    static constexpr double smallestVoxel = 1e-6;
    static constexpr double largestVoxel = 1e6;
    static constexpr int tallestColumn = 32767;
    static constexpr int widestHeightmap = 8193;

    static constexpr double largestPlanet = 1e12;

    bool isPlanet = false; ///< If so, `seaLevel` is a distance from the centre, up to `largestPlanet`.

    // Meshes.
    double voxelSize = 0.25; ///< In the file's units.

    // Heightmaps. Heights are in voxels.
    double heightScale = 64;         ///< The height of a white pixel's column.
    double seaLevel = 0;             ///< Lower columns are topped up with water.
    std::optional<double> snowLevel; ///< Snow lies on higher columns.
    double rockSlope = 45;           ///< Degrees. Steeper ground is bare rock.
    int rawWidth = 0;                ///< Of a RAW file, which has no header; 0 if it is square.

    [[nodiscard]] double snowLine() const { return snowLevel.value_or(0.85 * heightScale); }
};

} // namespace waywright
