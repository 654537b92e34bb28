#include "widgets/search/graph_search.h"

#include "widgets/map/marks.h"
#include "widgets/map/surface.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"

namespace waywright {

namespace {

glm::dvec3 pointOfNode(const TraceCursor& cursor, TraceIndex node)
{
    return anchorOf(cursor.trace().nodes[node].shape);
}

const MeshFigure& figureOfNode(const TraceCursor& cursor, TraceIndex node)
{
    return *figureOf(cursor.trace().nodes[node].shape);
}

void drawEdgesTo(const EdgeDrawer& drawEdge, const TraceCursor& cursor, TraceIndex end,
                 const glm::vec4& color, float width)
{
    const std::vector<TraceIndex> nodes = cursor.pathTo(end);
    for (std::size_t i = 1; i < nodes.size(); ++i)
        drawEdge(figureOfNode(cursor, nodes[i - 1]), figureOfNode(cursor, nodes[i]), color, width);
}

/// Draws their edges, and gives their dots, which go over everything else.
std::vector<Line> drawCorners(Overlay& overlay, const EdgeDrawer& drawEdge, const TraceCursor& cursor)
{
    // More arcs than this would hide the land, so only the latest closed and the next to close get theirs.
    constexpr std::size_t mostArcs = 250;
    std::vector<TraceIndex> closed;
    for (std::size_t step = cursor.step(); step > 0; --step)
        closed.push_back(cursor.closedAt(step));
    const std::array lists{std::pair(cursor.openList(), search_colors::open),
                           std::pair(closed, search_colors::closed)};
    for (const auto& [nodes, color] : lists) {
        for (const TraceIndex node : std::span(nodes).first(std::min(nodes.size(), mostArcs))) {
            if (const TraceIndex parent = cursor.stateOf(node).parent; parent != noIndex)
                drawEdge(figureOfNode(cursor, parent), figureOfNode(cursor, node),
                         rgba(color, color == search_colors::open ? 0.45F : 0.9F),
                         color == search_colors::open ? 1.0F : 1.8F);
        }
    }
    std::vector<Line> dots;
    for (const auto& [nodes, color] : lists) {
        for (const TraceIndex node : nodes) {
            const glm::dvec3 point = pointOfNode(cursor, node);
            overlay.lines.push_back({point, point, rgba(dotBorderColor), 7});
            dots.push_back({point, point, rgba(color), 5});
        }
    }
    return dots;
}

} // namespace

void drawGraphSearch(Overlay& overlay, const SearchSession& session, const Surface& surface,
                     const EdgeDrawer& drawEdge)
{
    const Searched* searched = session.searched();
    if (searched == nullptr)
        return;
    const PathResult& result = searched->result;
    const TraceCursor* cursor = session.cursor();
    const bool isOver = cursor == nullptr || searched->isAtEnd();
    const std::vector<Line> dots =
        cursor != nullptr ? drawCorners(overlay, drawEdge, *cursor) : std::vector<Line>();
    if (const Detour* detour = session.detour())
        drawPolyline(overlay, detour->points, rgba(search_colors::detour), 4);
    if (isOver && result.found) {
        drawPolyline(overlay, result.points, rgba(search_colors::path), 3);
    } else if (isOver) {
        surface.drawDashes(overlay, *session.start(), *session.goal(), rgba(search_colors::rejected), 2);
        overlay.labels.push_back(
            {surface.settled(*session.goal()), "No path", qt(session.whyNoPath()), search_colors::rejected});
    }
    if (cursor == nullptr)
        return;

    const glm::dvec3 current = pointOfNode(*cursor, cursor->current());
    if (!isOver) {
        for (const TraceEvent& event : cursor->trace().eventsOf(cursor->step()).subspan(1)) {
            if (event.kind != TraceEvent::Kind::Rejected)
                drawEdge(figureOfNode(*cursor, cursor->current()), figureOfNode(*cursor, event.node),
                         rgba(search_colors::current), 1.5F);
        }
        drawEdgesTo(drawEdge, *cursor, cursor->current(), rgba(search_colors::path), 3);
    }
    overlay.lines.insert(overlay.lines.end(), dots.begin(), dots.end());
    drawDot(overlay, current, search_colors::current, 9);
    if (const TraceIndex node = session.selectedNode(); node != noIndex) {
        drawEdgesTo(drawEdge, *cursor, node, rgba(search_colors::path, 0.6F), 1.5F);
        drawDot(overlay, pointOfNode(*cursor, node), search_colors::path, 9);
    }
}

} // namespace waywright
