#include "widgets/worlds/planet/land_overlay.h"

#include "core/worlds/planet/navigation/land_mesh.h"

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

MeshPicture drawLandMesh(const LandMesh& land, const glm::dvec3& focus, const Progress& progress)
{
    constexpr std::size_t mostLines = 100'000;
    const auto& sides = land.graph().sides;
    std::vector<std::pair<double, EdgeId>> byDistance;
    for (EdgeId edge = 0; edge < sides.size(); ++edge) {
        const glm::dvec3 start = glm::normalize(glm::dvec3(sides[edge].from)) * land.planet().seaLevel();
        if (sides[edge].twin == noEdge || sides[edge].twin < edge)
            byDistance.emplace_back(glm::distance(start, focus), edge);
    }
    std::ranges::sort(byDistance);
    MeshPicture picture;
    for (const auto& [distance, edge] : byDistance) {
        if (progress.cancelled() || picture.overlay.lines.size() > mostLines) {
            picture.detailReach = distance;
            break;
        }
        if (sides[edge].twin == noEdge)
            drapeEdge(picture.overlay, land, edge, rgba(wallColor), 1.5F);
        else
            drapeEdge(picture.overlay, land, edge, rgba(Qt::white, 0.6F), 1);
    }
    return picture;
}

} // namespace waywright
