#include "widgets/worlds/side/move_overlay.h"

#include "widgets/theme/theme.h"
#include "widgets/worlds/side/side_colors.h"

#include <map>

namespace waywright {

namespace {

void addFlatLine(Overlay& overlay, std::span<const glm::dvec2> points, std::size_t stride,
                 const glm::vec4& color, float width)
{
    for (std::size_t i = 0; i + 1 < points.size(); i += stride)
        overlay.lines.push_back(
            {{points[i], 0}, {points[std::min(i + stride, points.size() - 1)], 0}, color, width});
}

void drawMovesFrom(Overlay& overlay, const MoveGraph& graph, int span, const MeshView& view)
{
    constexpr std::size_t stepsALine = 3;
    std::map<std::pair<int, SideMove::Kind>, const SideMove*> briefest;
    for (const SideMove& move : graph.movesFrom(span)) {
        if (view.hidesMoves[static_cast<std::size_t>(move.kind)])
            continue;
        const SideMove*& kept = briefest[{move.to.span, move.kind}];
        if (kept == nullptr || move.steps() < kept->steps())
            kept = &move;
    }
    for (const auto& [key, move] : briefest)
        addFlatLine(overlay, move->arcIn(graph.space()), stepsALine,
                    rgba(moveColors[static_cast<std::size_t>(move->kind)], 0.8F), 1.5F);
}

} // namespace

MeshPicture drawMoves(const SideNavigator& navigator, const MeshView& view, Progress& progress)
{
    constexpr std::size_t mostLines = 100'000;
    MeshPicture picture;
    if (navigator.source().mover.gait.flies) {
        for (const auto& [from, to] : navigator.air().borders().segments())
            addFlatLine(picture.overlay, std::array{from, to}, 1, rgba(walkableSpanColor), 2);
        return picture;
    }
    const MoveGraph* graph = navigator.graph(&progress);
    if (graph == nullptr)
        return picture;
    const BodySpace& space = graph->space();
    const glm::dvec2 focus = view.focus;
    std::vector<std::pair<double, int>> byDistance;
    byDistance.reserve(space.spans().size());
    for (int span = 0; span < std::ssize(space.spans()); ++span)
        byDistance.emplace_back(glm::distance(space.pointOf(space.nearestOn(span, focus)), focus), span);
    std::ranges::sort(byDistance);
    for (const auto& [distance, span] : byDistance) {
        if (progress.cancelled() || picture.overlay.lines.size() > mostLines) {
            picture.detailReach = distance;
            break;
        }
        drawMovesFrom(picture.overlay, *graph, span, view);
    }
    for (const auto& [distance, span] : byDistance)
        addFlatLine(picture.overlay,
                    lineAlong(space, {span, space.spans()[span].first}, {span, space.spans()[span].last}), 1,
                    rgba(walkableSpanColor), 4);
    return picture;
}

} // namespace waywright
