#include "widgets/navmesh/stage_overlay.h"

#include "widgets/map/link_overlay.h"
#include "widgets/navmesh/polygon_painter.h"
#include "widgets/theme/theme.h"

#include <map>
#include <set>

namespace waywright {
namespace {

/// Not blue, which would pass for water.
constexpr QRgb meshColor = 0xffb48cff;

/// Each with its distance from the focus in plan.
std::vector<std::pair<double, PolygonId>> nearestFirst(const FloodedMesh& flooded, const glm::dvec3& focus,
                                                       bool takesLeftOut)
{
    std::vector<std::pair<double, PolygonId>> order;
    for (PolygonId polygon = 0; polygon < flooded.mesh->polygons().size(); ++polygon) {
        if (takesLeftOut || flooded.keeps(polygon))
            order.emplace_back(
                glm::length(flattened(offLattice(flooded.mesh->edgesOf(polygon).front().from, 0) - focus)),
                polygon);
    }
    std::ranges::sort(order);
    return order;
}

/// Gives each number that it is asked about a colour far from those before it.
class Colors {
public:
    glm::vec4 of(std::uint32_t number)
    {
        constexpr float goldenTurn = 0.381966F;
        const auto place =
            static_cast<float>(m_places.try_emplace(number, m_places.size()).first->second % 89);
        return rgba(QColor::fromHsvF(std::fmod(0.73F + place * goldenTurn, 1.0F), 0.55F, 1), 0.78F);
    }

private:
    std::map<std::uint32_t, std::size_t> m_places;
};

/// It goes by the polygon's corners and not its number, so that an edit recolours only what it changes.
glm::vec4 shadeOf(const NavMesh& mesh, PolygonId polygon)
{
    std::uint32_t mixed = 0;
    for (const NavMesh::Edge& edge : mesh.edgesOf(polygon))
        mixed = (mixed + static_cast<std::uint32_t>(edge.from.x) * 31U +
                 static_cast<std::uint32_t>(edge.from.y)) *
                2654435761U;
    const float share = static_cast<float>(mixed >> 24U) / 255;
    return rgba(QColor::fromHsvF(0.67F + 0.08F * share, 0.55F, 1 - 0.15F * share), 0.7F);
}

void drawArcs(Overlay& overlay, const NavMesh& mesh, PolygonId polygon, int top, std::set<int>& named)
{
    for (const NavMesh::Arc& arc : mesh.arcsFrom(polygon)) {
        if (std::max(arc.from.point.y, arc.to.point.y) > top)
            continue;
        // The designer's are on the map already, so those that this agent can take only get their names.
        if (arc.link < 0)
            drawLink(overlay,
                     {.kind = arc.kind, .from = arc.from.point, .to = arc.to.point, .isTwoWay = false},
                     false);
        else if (named.insert(arc.link).second)
            overlay.labels.push_back(
                {(arc.from.point.y > arc.to.point.y ? arc.from : arc.to).point + glm::dvec3(0, 1.4, 0),
                 qt(mesh.source().links[arc.link].name),
                 {},
                 colorOf(arc.kind)});
    }
}

} // namespace

MeshPicture drawStage(const FloodedMesh& flooded, const MeshView& view, const Progress& progress)
{
    using enum MeshView::Stage;
    const NavMesh& mesh = *flooded.mesh;
    MeshPicture picture;
    PolygonPainter painter(mesh, view.top, picture.overlay);
    Colors colors;
    const auto colorOfPart = [&](PolygonId polygon) {
        const NavMesh::Polygon& it = mesh.polygons()[polygon];
        return colors.of(view.stage == Surfaces ? it.surface : it.region);
    };
    // Handed out in the mesh's order, so that they stay as the camera moves.
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        if (flooded.keeps(polygon))
            colorOfPart(polygon);
    }
    std::set<int> namedLinks;
    for (const auto& [distance, polygon] : nearestFirst(flooded, view.focus, view.showsLeftOut)) {
        if (progress.cancelled())
            break;
        if (!picture.detailReach && !painter.hasRoomForDetail())
            picture.detailReach = distance;
        if (view.stage == Flood) {
            painter.fillCells(polygon, rgba(flooded.keeps(polygon) ? meshColor : leftOutColor, 0.72F));
        } else if (!flooded.keeps(polygon)) {
            painter.fill(polygon, rgba(leftOutColor, 0.72F));
        } else if (view.stage == Surfaces || view.stage == Regions) {
            painter.fill(polygon, colorOfPart(polygon));
        } else if (view.stage == Edges) {
            painter.fill(polygon, rgba(meshColor, 0.5F));
            painter.drawWalls(polygon, rgba(Qt::white), 2);
        } else if (view.stage == Polygons) {
            painter.fill(polygon, shadeOf(mesh, polygon));
            painter.drawPortals(polygon, rgba(Qt::white, 0.85F), 1);
            painter.drawWalls(polygon, rgba(wallColor), 1.5F);
        } else {
            painter.fill(polygon, rgba(meshColor, 0.5F));
            if (painter.hasRoomForDetail())
                drawArcs(picture.overlay, mesh, polygon, view.top, namedLinks);
        }
    }
    return picture;
}

std::vector<Line> drawFaintly(const FloodedMesh& flooded, const glm::dvec3& focus)
{
    // The search above them is drawn again at every step, so they get less than a stage does.
    constexpr std::size_t mostLines = 12'000;
    Overlay overlay;
    PolygonPainter painter(*flooded.mesh, VoxelMap::limits.max.y, overlay);
    for (const auto& [distance, polygon] : nearestFirst(flooded, focus, false)) {
        if (overlay.lines.size() >= mostLines)
            break;
        painter.drawPortals(polygon, rgba(wallColor, 0.25F), 1);
        painter.drawWalls(polygon, rgba(wallColor, 0.55F), 1);
    }
    return std::move(overlay.lines);
}

} // namespace waywright
