#include "widgets/navmesh/land_overlay.h"

#include "core/navigation/planet/land_mesh.h"


namespace waywright {

namespace {

void drapeEdge(Overlay& overlay, const LandMesh& land, EdgeId edge, const glm::vec4& color, float width)
{
    constexpr double lift = 1.0005;
    const auto& sides = land.graph().sides;
    const glm::dvec3 from = sides[edge].from;
    std::vector line{land.planet().groundAt(from)};
    land.planet().drapeArc(from, sides[sides[edge].next].from, line);
    for (std::size_t i = 1; i < line.size(); ++i)
        overlay.lines.push_back({line[i - 1].point * lift, line[i].point * lift, color, width});
}

} // namespace

MeshPicture drawLandMesh(const LandMesh& land,  const Progress& progress)
{
    constexpr std::size_t mostLines = 200'000;
    const auto& graph = land.graph();
    MeshPicture picture;
    for (EdgeId edge = 0; edge < graph.sides.size() && !progress.cancelled(); ++edge) {
        if (graph.sides[edge].twin == noEdge)
            drapeEdge(picture.overlay, land, edge, rgba(wallColor), 1.5F);
    }
    const std::size_t walls = picture.overlay.lines.size();
    for (EdgeId edge = 0; edge < graph.sides.size() && !progress.cancelled(); ++edge) {
        if (graph.sides[edge].twin < edge)
            drapeEdge(picture.overlay, land, edge, rgba(Qt::white, 0.6F), 1);
        if (picture.overlay.lines.size() > mostLines) {
            picture.overlay.lines.resize(walls);
            picture.lacksPortals = true;
            break;
        }
    }
    return picture;
}

} // namespace waywright
