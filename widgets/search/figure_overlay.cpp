#include "widgets/search/figure_overlay.h"

#include "core/base/text.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/ground_line.h"
#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <numeric>

namespace waywright {
namespace {

constexpr glm::dvec3 figureLift{0, 0.12, 0};

const MeshFigure& figureAt(const TraceCursor& cursor, TraceIndex node)
{
    return *figureOf(cursor.trace().nodes[node].shape);
}

/// A polygon's anchor is on the edge that it was entered by, which its neighbour shares.
glm::dvec3 middleOf(const MeshFigure& figure)
{
    if (figure.kind != MeshFigure::Kind::Polygon)
        return figure.anchor;
    return std::accumulate(figure.outline.begin(), figure.outline.end(), glm::dvec3(0)) /
           static_cast<double>(figure.outline.size());
}

/// A polygon from its middle, or the cone from an interval's root.
void fillFigure(Overlay& overlay, const MeshFigure& figure, const glm::vec4& color)
{
    if (figure.kind == MeshFigure::Kind::Box) {
        // Faintly, as one is seen through many others.
        overlay.boxes.push_back(
            {figure.outline[0], figure.outline[1] - figure.outline[0], glm::vec4(glm::vec3(color), 0.14)});
        return;
    }
    constexpr glm::dvec3 lift{0, 0.05, 0};
    const bool isPolygon = figure.kind == MeshFigure::Kind::Polygon;
    const std::vector<glm::dvec3>& rim = figure.outline;
    const glm::dvec3 hub = isPolygon ? middleOf(figure) : figure.root;
    for (std::size_t i = isPolygon ? 0 : 1; i < rim.size(); ++i)
        overlay.faces.push_back(
            {hub + lift, rim[(i + rim.size() - 1) % rim.size()] + lift, rim[i] + lift, color});
}

void outlineFigure(Overlay& overlay, const MeshFigure& figure, const glm::vec4& color, float width)
{
    const std::vector<glm::dvec3>& rim = figure.outline;
    if (figure.kind == MeshFigure::Kind::Box) {
        outlineBox(overlay, rim[0], rim[1], color);
        return;
    }
    // A line of no length is a dot that keeps its size on screen.
    if (figure.kind == MeshFigure::Kind::Point)
        overlay.lines.push_back({figure.anchor + figureLift, figure.anchor + figureLift, color, width + 3});
    for (std::size_t i = figure.kind == MeshFigure::Kind::Polygon ? 0 : 1; i < rim.size(); ++i)
        overlay.lines.push_back(
            {rim[(i + rim.size() - 1) % rim.size()] + figureLift, rim[i] + figureLift, color, width});
}

void paintCard(QPainter& painter, const QRectF& card, const Rank& rank, double g, const QColor& backing)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(backing);
    painter.drawRoundedRect(card, 3, 3);
    painter.setPen(QColor(0x12141c));
    QFont font = painter.font();
    font.setPixelSize(10);
    const std::array<std::pair<const char*, double>, 3> scores{{{"f ", rank.f}, {"g ", g}, {"h ", rank.h}}};
    for (int row = 0; row < 3; ++row) {
        font.setBold(row == 0);
        painter.setFont(font);
        painter.drawText(QRectF(card.left(), card.top() + 1 + row * 11, card.width(), 11),
                         Qt::AlignCenter | Qt::TextDontClip,
                         scores[row].first + qt(formatRounded(scores[row].second, 1)));
    }
}

} // namespace

CellBox cellsRound(const Shape& shape)
{
    CellBox box = CellBox::ofCell(cellAt(anchorOf(shape)));
    const MeshFigure* figure = figureOf(shape);
    if (figure == nullptr)
        return box;
    for (const glm::dvec3& point : figure->outline)
        box = box.united(CellBox::ofCell(cellAt(point)));
    if (figure->kind == MeshFigure::Kind::Interval)
        box = box.united(CellBox::ofCell(cellAt(figure->root)));
    return box;
}

void drawFigures(Overlay& overlay, const TraceCursor& cursor)
{
    using enum TraceCursor::Status;
    // Cones from one root lie over each other, so only those at the end of a line of sight are filled, and in
    // a large search none: they would hide the map, and cost a screen of pixels each.
    constexpr std::size_t mostCones = 400;
    const auto count = static_cast<TraceIndex>(cursor.trace().nodes.size());
    std::vector<bool> isCovered(count);
    std::size_t seen = 0;
    for (TraceIndex node = 0; node < count; ++node) {
        if (cursor.statusOf(node) == Unseen)
            continue;
        ++seen;
        if (const TraceIndex parent = cursor.stateOf(node).parent;
            parent != noIndex && figureAt(cursor, node).kind == MeshFigure::Kind::Interval &&
            figureAt(cursor, parent).root == figureAt(cursor, node).root)
            isCovered[parent] = true;
    }
    for (const auto& [status, color] :
         {std::pair(Closed, search_colors::closed), {Open, search_colors::open}}) {
        for (TraceIndex node = 0; node < count; ++node) {
            if (cursor.statusOf(node) != status)
                continue;
            const MeshFigure& figure = figureAt(cursor, node);
            // Open boxes are many and large, and lie round the closed ones.
            if (figure.kind == MeshFigure::Kind::Box && status == Open) {
                outlineFigure(overlay, figure, rgba(color, 0.45F), 1);
                continue;
            }
            const bool isPolygon = figure.kind == MeshFigure::Kind::Polygon;
            if (isPolygon || (!isCovered[node] && seen <= mostCones))
                fillFigure(overlay, figure, rgba(color, isPolygon ? 0.7F : 0.5F));
            outlineFigure(overlay, figure, rgba(isPolygon ? QColor(color).darker(160) : QColor(color)),
                          isPolygon ? 1 : 3);
        }
    }
}

void drawRivalFigures(Overlay& overlay, const TraceCursor& cursor)
{
    for (std::size_t step = 1; step <= cursor.step(); ++step)
        outlineFigure(overlay, figureAt(cursor, cursor.closedAt(step)), rgba(search_colors::rival), 1.5F);
}

void stressFigure(Overlay& overlay, const MeshFigure& figure, QRgb color, bool isFilled)
{
    const bool isInterval = figure.kind == MeshFigure::Kind::Interval && !figure.outline.empty();
    if (isFilled)
        fillFigure(overlay, figure, rgba(color, isInterval ? 0.65F : 0.85F));
    outlineFigure(overlay, figure, rgba(color),
                  figure.kind == MeshFigure::Kind::Point ? 8
                  : isInterval                           ? 5
                                                         : 3);
    if (!isInterval)
        return;
    const glm::dvec3 root = figure.root + figureLift;
    for (const glm::dvec3& end : {figure.outline.front(), figure.outline.back()})
        overlay.lines.push_back({root, end + figureLift, rgba(color), 1.5F});
    overlay.lines.push_back({root, root, rgba(color), 8});
}

void drawWayToFigure(Overlay& overlay, const VoxelMap& voxels, const Searched& searched, TraceIndex node,
                     const glm::vec4& color, float width)
{
    const TraceCursor& cursor = *searched.cursor;
    const auto draw = [&](std::span<const glm::dvec3> points, std::span<const Crossing> crossings) {
        if (searched.flies)
            drawPolyline(overlay, points, color, width);
        else
            drawTautPath(overlay, voxels, searched.scale(), points, crossings, color, width);
    };
    if (searched.result.found && searched.isAtEnd() && node == cursor.current()) {
        draw(searched.result.points, searched.result.crossings);
        return;
    }
    std::vector<glm::dvec3> points;
    for (const TraceIndex passed : cursor.pathTo(node)) {
        const MeshFigure& figure = figureAt(cursor, passed);
        const bool isStartOfFlight = searched.flies && points.empty() && searched.result.found;
        const glm::dvec3& bend = isStartOfFlight                             ? searched.result.points.front()
                                 : figure.kind == MeshFigure::Kind::Interval ? figure.root
                                                                             : figure.anchor;
        if (points.empty() || points.back() != bend)
            points.push_back(bend);
    }
    points.push_back(figureAt(cursor, node).anchor);
    draw(points, {});
}

void paintFigureScores(QPainter& painter, const TraceCursor& cursor, TraceIndex selected,
                       const Camera& camera, const Surface& surface, double ceiling)
{
    std::vector<TraceIndex> nodes = cursor.openList();
    nodes.insert(nodes.begin(), {selected != noIndex ? selected : cursor.current(), cursor.current()});
    for (std::size_t step = cursor.step(); step > 0; --step)
        nodes.push_back(cursor.closedAt(step));
    const QRectF view(0, 0, camera.viewport.x, camera.viewport.y);
    std::vector<QRectF> cards;
    for (const TraceIndex node : nodes) {
        const glm::dvec3 anchor = surface.raised(middleOf(figureAt(cursor, node)), figureLift.y);
        const auto pixel = camera.pixelOf(anchor);
        if (!pixel || !view.contains(pixel->x, pixel->y))
            continue;
        // Under its point, since the names of the start and the goal stand above theirs.
        const QRectF card(pixel->x - 23, pixel->y + 6, 46, 35);
        const QRectF room = card.adjusted(-6, -6, 6, 6);
        // A corner touches its wall, which may seem to hide it, so the first two always show.
        const bool isWanted = node == selected || node == cursor.current();
        const glm::dvec3 viewer = camera.isOrthographic ? camera.rayThrough(*pixel).origin : camera.eye();
        if (std::ranges::any_of(cards, [&](const QRectF& other) { return other.intersects(room); }) ||
            (!isWanted && !surface.isInSightUnder(ceiling, anchor, viewer)))
            continue;
        const TraceEvent& state = cursor.stateOf(node);
        const QColor closedColor = node == cursor.current() ? QColor(search_colors::current)
                                                            : QColor(search_colors::closed).lighter(125);
        paintCard(painter, cards.emplace_back(card), cursor.trace().rankOf(state), state.g,
                  state.kind == TraceEvent::Kind::Closed ? closedColor : QColor(search_colors::open));
    }
}

} // namespace waywright
