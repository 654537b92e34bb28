#include "widgets/worlds/side/reach.h"

#include "widgets/map/marks.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/side_colors.h"

#include <map>

namespace waywright {

namespace {

constexpr QRgb reachedColor = search_colors::rival;
constexpr QRgb unreachedColor = 0xffff6a3d;

void drawReached(Overlay& overlay, std::span<const glm::dvec2> line, bool isReached)
{
    drawPolyline(overlay, line, rgba(isReached ? reachedColor : unreachedColor), isReached ? 4.0F : 2.5F);
}

/// The shortest of each kind to each span. The rest differ only in where they start.
std::vector<const SideMove*> movesToShow(std::span<const SideMove> moves)
{
    std::map<std::pair<int, SideMove::Kind>, const SideMove*> shortest;
    for (const SideMove& move : moves) {
        const SideMove*& kept = shortest[{move.to.span, move.kind}];
        kept = kept == nullptr || move.steps() < kept->steps() ? &move : kept;
    }
    std::vector<const SideMove*> shown;
    shown.reserve(shortest.size());
    for (const auto& [key, move] : shortest)
        shown.push_back(move);
    return shown;
}

} // namespace

std::optional<Reach> Reach::from(const glm::dvec2& point, std::shared_ptr<const SideNavigator> navigator,
                                 Progress& progress)
{
    Reach reach;
    reach.m_navigator = std::move(navigator);
    const SideNavigator& side = *reach.m_navigator;
    const Result<glm::dvec3> start = side.standingPoint({point, 0});
    reach.m_hasStart = start.has_value();
    if (!start) {
        reach.m_picture.labels.push_back({{point, 0}, "No start", qt(start.error().message), unreachedColor});
        return reach;
    }
    if (side.source().mover.gait.flies)
        reach.flyFrom(*start);
    else if (const MoveGraph* graph = side.graph(&progress))
        reach.walkFrom(*side.space().place(point), *graph);
    else
        return std::nullopt;
    const Mover& mover = side.source().mover;
    const glm::dvec2 low = glm::dvec2(*start) - glm::dvec2(mover.width / 2, 0);
    drawLoop(reach.m_picture, rectangleRing(low, low + glm::dvec2(mover.width, mover.height)), glm::vec4(1),
             1.5F);
    reach.m_picture.labels.push_back({*start + glm::dvec3(0, mover.height, 0), "From here", {}, Qt::white});
    return reach;
}

void Reach::walkFrom(const SpanPoint& start, const MoveGraph& graph)
{
    const BodySpace& space = graph.space();
    const std::vector<MoveGraph::Reached> reached = graph.reachFrom(start.span);
    m_isReached.resize(space.spans().size());
    std::vector<int> cameFrom(space.spans().size(), BodySpace::none);
    for (const MoveGraph::Reached& one : reached) {
        m_isReached[one.span] = true;
        cameFrom[one.span] = one.before != BodySpace::none ? reached[one.before].span : BodySpace::none;
    }
    for (int span = 0; span < std::ssize(space.spans()); ++span)
        drawReached(m_picture,
                    lineAlong(space, {span, space.spans()[span].first}, {span, space.spans()[span].last}),
                    m_isReached[span]);
    for (const MoveGraph::Reached& one : reached) {
        for (const SideMove* move : movesToShow(graph.movesFrom(one.span))) {
            // The moves that first lead somewhere stand out from those that only offer another way.
            const bool isFirst = cameFrom[move->to.span] == one.span;
            const glm::vec4 color =
                rgba(moveColors[static_cast<std::size_t>(move->kind)], isFirst ? 1 : 0.4F);
            const std::vector<glm::dvec2> arc = move->arcIn(space);
            drawPolyline(m_picture, arc, color, isFirst ? 2.0F : 1.0F);
            m_picture.lines.push_back({{arc.back(), 0}, {arc.back(), 0}, color, isFirst ? 6.0F : 3.0F});
        }
    }
    const auto colorOf = [](SideMove::Kind kind) { return moveColors[static_cast<std::size_t>(kind)]; };
    m_legend = {QString("Reaches %L1 of %L2 spans").arg(reached.size()).arg(space.spans().size()),
                {{reachedColor, "in reach"},
                 {unreachedColor, "out of reach"},
                 {colorOf(SideMove::Kind::Jump), "jump"},
                 {colorOf(SideMove::Kind::Drop), "drop"},
                 {colorOf(SideMove::Kind::DropThrough), "drop through"},
                 {colorOf(SideMove::Kind::Climb), "climb"}}};
}

void Reach::flyFrom(const glm::dvec2& start)
{
    const std::span<const FlatSegment> edges = m_navigator->air().borders().segments();
    Ring ring;
    for (const FlatSegment& edge : edges) {
        ring.push_back(edge.from);
        if (edge.to == ring.front()) {
            const bool holdsStart = isInsideRings({&ring, 1}, start);
            m_borders.emplace_back(std::exchange(ring, {}), holdsStart);
        }
    }
    for (const auto& [border, holdsStart] : m_borders) {
        // The open air is on a border's right.
        const glm::dvec2 along = glm::normalize(border[1] - border[0]);
        Ring closed = border;
        closed.push_back(border.front());
        drawReached(m_picture, closed,
                    sharesAirWith((border[0] + border[1]) / 2.0 + glm::dvec2(along.y, -along.x) * 1e-5));
    }
    m_legend = {"Where its feet can fly",
                {{reachedColor, "edge of the air in reach"}, {unreachedColor, "walled off"}}};
}

// Borders do not cross, so two points are joined unless one of them runs between the two.
bool Reach::sharesAirWith(const glm::dvec2& point) const
{
    return std::ranges::all_of(m_borders, [&](const auto& border) {
        return isInsideRings({&border.first, 1}, point) == border.second;
    });
}

Result<bool> Reach::includes(const glm::dvec2& point) const
{
    if (m_navigator->source().mover.gait.flies)
        return m_navigator->air().place(point).map(
            [this](const glm::dvec2& placed) { return m_hasStart && sharesAirWith(placed); });
    return m_navigator->space().place(point).map(
        [this](const SpanPoint& spanPoint) { return m_hasStart && m_isReached[spanPoint.span]; });
}

} // namespace waywright
