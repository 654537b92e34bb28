#pragma once

#include "core/storage/files/files.h"
#include "core/voxel/voxel_scale.h"
#include "core/worlds/side/navigation/side_shape.h"

#include <optional>
#include <vector>

namespace waywright {

enum class ByteOrder { Little, Big };
constexpr std::array<std::string_view, 2> byteOrderNames{"little", "big"};

/// How a file becomes a level. Each importer reads only the settings for its kind of file.
struct ImportSettings {
    static constexpr double smallestScale = 1e-6;
    static constexpr double largestScale = 1e6;
    static constexpr int tallestColumn = 32767;
    static constexpr int widestHeightmap = 8193;

    static constexpr double largestPlanet = 1e12;

    bool isPlanet = false; ///< If so, `seaLevel` is a distance from the centre, up to `largestPlanet`.

    // Meshes.
    double meshScale = 1;            ///< Multiplies the mesh, and a planet's sea level.
    std::optional<double> voxelSize; ///< In the level's units. Without it, as fine as a person needs.
    glm::dvec3 offset{0};            ///< Moves it, as far as the limits of a level allow.

    // Heightmaps. Heights are in voxels.
    double heightScale = 64;            ///< The height of a white pixel's column.
    double seaLevel = 0;                ///< Lower columns are topped up with water.
    std::optional<double> snowLevel;    ///< Snow lies on higher columns.
    double rockSlope = 45;              ///< Degrees. Steeper ground is bare rock.
    int rawWidth = 0;                   ///< Of a RAW file, which has no header; 0 if it is square.
    std::optional<ByteOrder> byteOrder; ///< Likewise. Without it, little-endian if the file looks so.

    // Tiled maps.
    bool isTopDown = false; ///< If so it becomes voxels, and not a side view.
    /// The names of the only layers that are solid, or lists of them with commas. Nothing leaves it to the
    /// importer.
    std::optional<std::vector<std::string>> solidLayers;
    /// What single layers or groups are, whatever else is said.
    std::vector<std::pair<std::string, SideShape::Kind>> layerRoles;
    bool isRemembered = false; ///< From an earlier import, so a layer that they name may have gone since.

    [[nodiscard]] double snowLine() const { return snowLevel.value_or(0.85 * heightScale); }
};

/// What the importer makes of a layer of a Tiled map that holds tiles or objects.
struct TiledLayerNote {
    std::string name;  ///< With its groups, as in "world/ground". No two are the same.
    std::string holds; ///< Such as "120 tiles".
    SideShape::Kind role = SideShape::Kind::Backdrop; ///< If its things differ, the firmest of theirs.
    std::string reason;                               ///< Such as "by its name".
    bool isGuess = false;
    std::vector<SideShape::Kind> kinds; ///< Of all its things.

    [[nodiscard]] bool isSolid() const
    {
        return role == SideShape::Kind::Solid || role == SideShape::Kind::Platform;
    }
};

/// What an importer decided, and what it had to do without.
struct ImportNotes {
    std::optional<std::vector<TiledLayerNote>> layers; ///< Only of a Tiled map. The lowest comes first.
    std::string summary; ///< Sentences for the designer, a line each. It can be empty.
    std::vector<Error> warnings;
    std::vector<Path> files; ///< The others that it read, or looked for.
    glm::dvec3 offset{0};    ///< How far it moved a mesh.
};

} // namespace waywright
