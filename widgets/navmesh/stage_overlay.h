#pragma once

#include "core/navigation/navmesh/nav_mesh.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

/// What the map shows of a navmesh.
struct MeshView {
    enum class Stage { Flood, Surfaces, Edges, Polygons, Links, Regions };

    Stage stage = Stage::Polygons;
    bool showsLeftOut = false;
    int top = VoxelMap::limits.max.y; ///< The slice.
    glm::dvec3 focus{0};              ///< Where detail is kept, if there is too much to draw.

    std::array<bool, 5> hidesMoves{}; ///< By their kind, where navigation is a graph of moves.

    bool operator==(const MeshView&) const = default;
};

struct MeshPicture {
    Overlay overlay;
    std::optional<double> detailReach; ///< From the focus, if detail is missing beyond that.
};

constexpr QRgb leftOutColor = 0xffe5484d;
constexpr QRgb wallColor = 0xff22164a;

/// Too slow for the UI thread. It is incomplete if it is cancelled.
MeshPicture drawStage(const FloodedMesh& flooded, const MeshView& view, const Progress& progress);

/// The outlines of the polygons, to lie under a search.
std::vector<Line> drawFaintly(const FloodedMesh& flooded, const glm::dvec3& focus);

} // namespace waywright
