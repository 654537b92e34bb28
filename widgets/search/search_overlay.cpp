#include "widgets/search/search_overlay.h"

#include "core/base/text.h"
#include "core/navigation/grid/jump_grid.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/ground_line.h"
#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/search/figure_overlay.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr double smallestCellWithArrow = 18;
constexpr double smallestCellWithText = 36;
constexpr glm::dvec3 pathLift{0, 0.2, 0};

float cellSideOf(const Trace& trace)
{
    return static_cast<float>(trace.limits.voxelSize);
}

Instance tileAt(const glm::ivec3& cell, float side, QRgb color, float lift)
{
    return {glm::vec3(cell) * side + glm::vec3(0, lift, 0), glm::vec3(side), rgba(color, 0.9F)};
}

/// One tile for each run of like cells: 300,000 closed cells then draw as a few thousand.
void drawLists(Overlay& overlay, const TraceCursor& cursor, std::span<const PlacedNode> cells)
{
    using enum TraceCursor::Status;
    const float side = cellSideOf(cursor.trace());
    TraceCursor::Status running = Unseen;
    glm::ivec3 next(0);
    for (const auto& [cell, node] : cells) {
        const TraceCursor::Status status = cursor.statusOf(node);
        if (status != Unseen && status == running && cell == next)
            overlay.tiles.back().scale.x += side;
        else if (status != Unseen)
            overlay.tiles.push_back(
                tileAt(cell, side, status == Open ? search_colors::open : search_colors::closed, 0.04F));
        running = status;
        next = cell + glm::ivec3(1, 0, 0);
    }
}

/// A strip across each cell that the rival has closed, so that the first search shows beside it.
void drawRivalCells(Overlay& overlay, const Searched& rival)
{
    const float side = cellSideOf(rival.cursor->trace());
    glm::ivec3 next(std::numeric_limits<int>::min());
    for (const auto& [cell, node] : rival.cells) {
        if (rival.cursor->statusOf(node) != TraceCursor::Status::Closed)
            continue;
        if (cell == next)
            overlay.tiles.back().scale.x += side;
        else
            overlay.tiles.push_back({glm::vec3(cell) * side + glm::vec3(0, 0.05, 0),
                                     glm::vec3(1, 1, 0.45) * side, rgba(search_colors::rival, 0.9F)});
        next = cell + glm::ivec3(1, 0, 0);
    }
}

void drawPoints(Overlay& overlay, const Searched& searched, const std::vector<glm::dvec3>& points,
                const glm::vec4& color, float width)
{
    if (searched.flies) {
        drawPolyline(overlay, points, color, width);
        return;
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        glm::dvec3 from = points[i - 1] + pathLift;
        const glm::dvec3 to = points[i] + pathLift;
        if (from.y != to.y) {
            // Over the edge of a step, not through it.
            const glm::dvec3 edge((from.x + to.x) / 2, std::max(from.y, to.y), (from.z + to.z) / 2);
            overlay.lines.push_back({std::exchange(from, edge), edge, color, width});
        } else if (const glm::dvec3 bend = bendBetween(from, to); bend != from && bend != to) {
            overlay.lines.push_back({std::exchange(from, bend), bend, color, width});
        }
        overlay.lines.push_back({from, to, color, width});
    }
}

void drawPath(Overlay& overlay, const Searched& searched, TraceIndex end, const glm::vec4& color, float width)
{
    const TraceCursor& cursor = *searched.cursor;
    std::vector<glm::dvec3> points;
    for (const TraceIndex node : cursor.pathTo(end))
        points.push_back(anchorOf(cursor.trace().nodes[node].shape));
    drawPoints(overlay, searched, points, color, width);
}

/// For either kind of search.
void drawWayTo(Overlay& overlay, const VoxelMap& voxels, const Searched& searched, TraceIndex end,
               const glm::vec4& color, float width)
{
    if (searched.isOnMesh())
        drawWayToFigure(overlay, voxels, searched, end, color, width);
    else
        drawPath(overlay, searched, end, color, width);
}

void drawPin(Overlay& overlay, const Surface& surface, const glm::dvec3& point, const QString& name,
             const QColor& color)
{
    const glm::dvec3 foot = surface.settled(point);
    overlay.pins.push_back(surface.upright(foot, {0.5, 1.2, 0.5}, rgba(color)));
    overlay.labels.push_back({surface.raised(foot, 1.2), name, {}, color});
}

void drawObstacle(Overlay& overlay, const glm::dvec3& foot, const VoxelScale& scale, const QString& detail)
{
    const glm::dvec3 cell = scale.voxelAt(foot + glm::dvec3(0, scale.size / 100, 0));
    overlay.boxes.push_back(
        {(cell - 0.04) * scale.size, glm::dvec3(1.08 * scale.size), rgba(search_colors::rejected, 0.9F)});
    overlay.labels.push_back({foot + glm::dvec3(0, 1, 0), "Stopped", detail, search_colors::rejected});
}

void drawDeadEnd(Overlay& overlay, const Surface& surface, const VoxelMap& voxels, const Searched& searched)
{
    const DeadEnd& end = *searched.deadEnd;
    const Trace& trace = searched.cursor->trace();
    const glm::dvec3 nearest = anchorOf(trace.nodes[end.nearest].shape);
    drawWayTo(overlay, voxels, searched, end.nearest, rgba(search_colors::path), 3);
    drawPin(overlay, surface, nearest, "Nearest", search_colors::current);
    drawDashed(overlay, nearest + pathLift, anchorOf(trace.goal) + pathLift, rgba(search_colors::rejected),
               2);
    if (end.obstacle)
        drawObstacle(overlay, anchorOf(trace.nodes[end.obstacle->node].shape), searched.scale(),
                     "by " + qt(explainRejection(trace, *end.obstacle)));
}

void drawStep(Overlay& overlay, const Searched& searched)
{
    const TraceCursor& cursor = *searched.cursor;
    const Trace& trace = cursor.trace();
    const glm::dvec3 current = anchorOf(trace.nodes[cursor.current()].shape);
    const float side = cellSideOf(trace);
    if (cursor.step() > 0)
        overlay.tiles.push_back(tileAt(trace.cellOf(cursor.current()), side, search_colors::current, 0.06F));
    for (const TraceEvent& event : trace.eventsOf(cursor.step()).subspan(1)) {
        const glm::dvec3 at = anchorOf(trace.nodes[event.node].shape);
        if (event.reason > Rejection::NoBetter) {
            overlay.lines.push_back({current + pathLift, at + pathLift, rgba(search_colors::rejected), 2.5F});
            const glm::vec3 corner = (glm::vec3(trace.cellOf(event.node)) - 0.02F) * side;
            overlay.boxes.push_back(
                {corner, glm::vec3(1.04, event.reason <= Rejection::TooHigh ? 1.04 : 0.12, 1.04) * side,
                 rgba(search_colors::rejected, 0.85F)});
        } else if (event.kind != TraceEvent::Kind::Rejected) {
            drawPoints(overlay, searched, {current, at}, rgba(search_colors::current), 2);
        }
    }
    if (trace.found || cursor.step() < trace.stepCount())
        drawPath(overlay, searched, cursor.current(), rgba(search_colors::path), 3);
    // A line of no length keeps its size on screen, so the current cell shows from any distance.
    overlay.lines.push_back({current + pathLift, current + pathLift, rgba(search_colors::current), 9});
}

void drawMeshStep(Overlay& overlay, const VoxelMap& voxels, const Searched& searched)
{
    const TraceCursor& cursor = *searched.cursor;
    stressFigure(overlay, *figureOf(cursor.trace().nodes[cursor.current()].shape), search_colors::current,
                 true);
    if (cursor.trace().found || !searched.isAtEnd())
        drawWayToFigure(overlay, voxels, searched, cursor.current(), rgba(search_colors::path), 3);
}

void drawSelectedNode(Overlay& overlay, const SearchSession& session, TraceIndex node)
{
    const Shape& shape = session.cursor()->trace().nodes[node].shape;
    const float side = cellSideOf(session.cursor()->trace());
    const glm::vec3 corner = glm::vec3(session.cursor()->trace().cellOf(node)) * side;
    if (const MeshFigure* figure = figureOf(shape))
        stressFigure(overlay, *figure, search_colors::path, false);
    else
        outlineBox(overlay, corner + glm::vec3(0, 0.08, 0), corner + glm::vec3(1, 0.5, 1) * side,
                   glm::vec4(1));
    drawWayTo(overlay, session.voxels(), *session.searched(), node, rgba(search_colors::path, 0.6F), 1.5F);
}

void drawPartialPath(Overlay& overlay, const Surface& surface, const Searched& searched)
{
    // A dead end has its own line and label.
    if (searched.deadEnd)
        return;
    constexpr double lift = 0.15;
    const std::vector<glm::dvec3>& points = searched.partial.points;
    for (std::size_t i = 1; i < points.size(); ++i)
        overlay.lines.push_back({surface.raised(points[i - 1], lift), surface.raised(points[i], lift),
                                 rgba(search_colors::detour), 3});
    drawPin(overlay, surface, points.back(), "Nearest", search_colors::detour);
}

QPointF toQt(const glm::dvec2& pixel)
{
    return {pixel.x, pixel.y};
}

void paintArrow(QPainter& painter, const Camera& camera, const glm::dvec3& cell, const glm::dvec3& parent,
                double cellSide, bool leavesRoom)
{
    const glm::dvec3 plan(1, 0, 1);
    const glm::dvec3 bend = bendBetween(parent * plan, cell * plan);
    const glm::dvec3 toward =
        glm::sign((bend == cell * plan ? parent * plan : bend) - cell * plan) * cellSide;
    const auto tail = camera.pixelOf(cell + toward * (leavesRoom ? 0.33 : -0.2));
    const auto tip = camera.pixelOf(cell + toward * (leavesRoom ? 0.6 : 0.3));
    if (!tail || !tip || *tail == *tip)
        return;
    const glm::dvec2 back = glm::normalize(*tail - *tip) * (leavesRoom ? 6.0 : 4.0);
    const glm::dvec2 side(-back.y * 0.6, back.x * 0.6);
    painter.drawLine(toQt(*tail), toQt(*tip));
    const std::array head{toQt(*tip + back + side), toQt(*tip), toQt(*tip + back - side)};
    painter.drawPolyline(head.data(), head.size());
}

void paintScores(QPainter& painter, const glm::dvec2& centre, double cellSize, const Rank& rank, double g,
                 const QColor& backing)
{
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(cellSize / 5.4, 9.0, 15.0)));
    const double lineHeight = font.pixelSize() * 1.05;
    // The path runs through the middle of a cell, and would strike the numbers out.
    painter.fillRect(
        QRectF(centre.x - 1.7 * lineHeight, centre.y - 1.5 * lineHeight, 3.4 * lineHeight, 3 * lineHeight),
        backing);
    const std::array<std::pair<const char*, double>, 3> scores{{{"f ", rank.f}, {"g ", g}, {"h ", rank.h}}};
    for (int row = 0; row < 3; ++row) {
        font.setBold(row == 0);
        painter.setFont(font);
        painter.drawText(
            QRectF(centre.x - cellSize, centre.y + (row - 1.5) * lineHeight, 2 * cellSize, lineHeight),
            Qt::AlignCenter | Qt::TextDontClip, scores[row].first + qt(formatRounded(scores[row].second, 1)));
    }
}

} // namespace

Overlay drawSearch(const SearchSession& session, const Surface& surface,
                   const std::vector<Breakpoint>& breakpoints)
{
    Overlay overlay;
    for (const auto& [end, name] : {std::pair(session.start(), "Start"), std::pair(session.goal(), "Goal")}) {
        if (end)
            drawPin(overlay, surface, *end, name, Qt::white);
    }
    if (session.via())
        drawPin(overlay, surface, *session.via(), "Via", search_colors::detour);
    surface.drawSearch(overlay, session);
    for (const Breakpoint& breakpoint : breakpoints) {
        const Level& level = surface.level();
        const glm::dvec3 at = level.hasVoxels()         ? level.scale.footOfVoxel(breakpoint.cell)
                              : level.traits().hasGaits ? glm::dvec3(breakpoint.cell) + glm::dvec3(0.5, 0, 0)
                                                        : surface.settled(glm::dvec3(breakpoint.cell) + 0.5);
        if (breakpoint.kind == Breakpoint::Kind::SearchCell && breakpoint.isEnabled &&
            session.cursor() != nullptr)
            drawDot(overlay, surface.raised(at, pathLift.y), breakpointColor, 11);
    }
    if (const Searched* searched = session.searched(); searched != nullptr && searched->partial.found &&
                                                       session.navigator() &&
                                                       (!searched->cursor || searched->isAtEnd()))
        drawPartialPath(overlay, surface, *searched);
    return overlay;
}

void drawSearchOverVoxels(Overlay& overlay, const SearchSession& session, const Surface& surface)
{
    if (session.result() != nullptr)
        overlay.lines = session.meshLines();
    const TraceCursor* cursor = session.cursor();
    if (cursor == nullptr)
        return;
    const Searched& searched = *session.searched();
    if (searched.isOnMesh())
        drawFigures(overlay, *cursor);
    else
        drawLists(overlay, *cursor, searched.cells);
    if (const Searched* rival = session.rival(); rival != nullptr && rival->cursor) {
        if (rival->isOnMesh())
            drawRivalFigures(overlay, *rival->cursor);
        else
            drawRivalCells(overlay, *rival);
        drawWayTo(overlay, session.voxels(), *rival, rival->cursor->current(),
                  rgba(QColor(search_colors::rival).darker(190)), 6);
    }
    if (const Detour* detour = session.detour()) {
        drawPoints(overlay, searched, detour->points, rgba(search_colors::detour), 4);
        if (detour->blocker)
            drawObstacle(overlay, *detour->blocker, searched.scale(), {});
    }
    if (searched.isOnMesh())
        drawMeshStep(overlay, session.voxels(), searched);
    else
        drawStep(overlay, searched);
    if (searched.deadEnd && searched.isAtEnd())
        drawDeadEnd(overlay, surface, session.voxels(), searched);

    if (const TraceIndex node = session.selectedNode(); node != noIndex)
        drawSelectedNode(overlay, session, node);
}

bool showsCellDetails(const SearchSession& session, const Camera& camera)
{
    const double smallest = session.style().hasArcs() ? 1.5 * smallestCellWithText : smallestCellWithArrow;
    return session.cursor() != nullptr &&
           session.searched()->scale().size / camera.pixelSizeAt(camera.target) >= smallest;
}

void paintCellDetails(QPainter& painter, const SearchSession& session, const Camera& camera,
                      const Surface& surface, double ceiling)
{
    const TraceCursor& cursor = *session.cursor();
    if (session.searched()->isOnMesh()) {
        paintFigureScores(painter, cursor, session.selectedNode(), camera, surface, ceiling);
        return;
    }
    const Trace& trace = cursor.trace();
    const double reach = glm::length(camera.viewport) * camera.pixelSizeAt(camera.target);
    const QRectF view(QPointF(0, 0), toQt(camera.viewport));
    const glm::dvec3 eye = camera.eye();
    painter.setPen(QPen(QColor(0x12141c), 1.3));
    for (const auto& [cell, node] : session.searched()->cells) {
        const glm::dvec3 foot = anchorOf(trace.nodes[node].shape);
        if (std::abs(foot.x - camera.target.x) > reach || std::abs(foot.z - camera.target.z) > reach ||
            cursor.statusOf(node) == TraceCursor::Status::Unseen)
            continue;
        const auto centre = camera.pixelOf(foot);
        const double size = trace.limits.voxelSize / camera.pixelSizeAt(foot);
        if (!centre || !view.contains(toQt(*centre)) || size < smallestCellWithArrow * 0.8)
            continue;
        const glm::dvec3 viewer = camera.isOrthographic ? camera.rayThrough(*centre).origin : eye;
        if (!surface.isInSightUnder(ceiling, foot + glm::dvec3(0, 0.05, 0), viewer))
            continue;
        const TraceEvent& state = cursor.stateOf(node);
        const double room = size * std::min(1.0, 0.25 + std::abs(camera.forward().y));
        const QRgb closedColor = node == cursor.current() ? search_colors::current : search_colors::closed;
        QColor backing(state.kind == TraceEvent::Kind::Closed ? closedColor : search_colors::open);
        backing.setAlpha(200);
        if (room >= smallestCellWithText)
            paintScores(painter, *centre, room, trace.rankOf(state), state.g, backing);
        if (state.parent != noIndex)
            paintArrow(painter, camera, foot, anchorOf(trace.nodes[state.parent].shape),
                       trace.limits.voxelSize, room >= smallestCellWithText);
    }
}

} // namespace waywright
