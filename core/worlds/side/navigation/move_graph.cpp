#include "core/worlds/side/navigation/move_graph.h"
#include "core/worlds/side/navigation/surroundings.h"

#include <algorithm>
#include <unordered_map>

namespace waywright {

std::shared_ptr<const MoveGraph> MoveGraph::build(std::shared_ptr<const BodySpace> space,
                                                  const MoveGraph* earlier, Progress* progress)
{
    std::unordered_map<std::uint64_t, int> earlierSpans;
    for (int span = 0; earlier != nullptr && span < std::ssize(earlier->m_reaches); ++span)
        earlierSpans.emplace(hashOfSpan(earlier->space(), span), span);

    auto graph = std::make_shared<MoveGraph>();
    const int spans = static_cast<int>(space->spans().size());
    graph->m_reaches.resize(spans);
    for (int span = 0; span < spans; ++span) {
        if (!proceed(progress, span, spans))
            return nullptr;
        std::optional<std::vector<SideMove>> moves;
        if (const auto same = earlierSpans.find(hashOfSpan(*space, span));
            earlier != nullptr && same != earlierSpans.end()) {
            moves = earlier->movesCarriedOver(same->second, *space, span);
            graph->m_reaches[span] = earlier->m_reaches[same->second];
        }
        if (!moves) {
            moves = findMovesFrom(*space, span, &graph->m_reaches[span]);
            ++graph->m_spansTried;
        }
        std::ranges::move(*moves, std::back_inserter(graph->m_moves));
        graph->m_firstMoves.push_back(graph->m_moves.size());
    }
    graph->m_space = std::move(space);
    return graph;
}

std::optional<std::vector<SideMove>> MoveGraph::movesCarriedOver(int span, const BodySpace& edited,
                                                                 int editedSpan) const
{
    const SpanSurroundings before = surroundingsOf(*m_space, span, m_reaches[span]);
    const SpanSurroundings after = surroundingsOf(edited, editedSpan, m_reaches[span]);
    if (before.hash != after.hash)
        return std::nullopt;
    std::vector<SideMove> moves(movesFrom(span).begin(), movesFrom(span).end());
    for (SideMove& move : moves) {
        move.from.span = editedSpan;
        move.to.span = after.spans.at(std::ranges::find(before.spans, move.to.span) - before.spans.begin());
    }
    // As a fresh build would order them.
    std::ranges::stable_sort(moves, {},
                             [](const SideMove& move) { return std::pair(move.from, move.to.span); });
    return moves;
}

std::vector<MoveGraph::Reached> MoveGraph::reachFrom(int span, int mostMoves) const
{
    std::vector<Reached> reached{{span}};
    std::vector<bool> isReached(m_space->spans().size());
    isReached[span] = true;
    for (int i = 0; i < std::ssize(reached) && reached[i].moves < mostMoves; ++i) {
        for (const SideMove& move : movesFrom(reached[i].span)) {
            if (!isReached[move.to.span])
                reached.push_back({move.to.span, reached[i].moves + 1, i});
            isReached[move.to.span] = true;
        }
    }
    return reached;
}

const SideMove* MoveGraph::soonestMove(const SpanPoint& from, int toSpan) const
{
    const auto secondsOf = [&](const SideMove& move) {
        return secondsAlong(*m_space, from, move.from) + move.seconds();
    };
    const SideMove* soonest = nullptr;
    for (const SideMove& move : movesFrom(from.span)) {
        if (move.to.span == toSpan && (soonest == nullptr || secondsOf(move) < secondsOf(*soonest)))
            soonest = &move;
    }
    return soonest;
}

std::vector<glm::dvec2> lineAlong(const BodySpace& space, const SpanPoint& from, const SpanPoint& to)
{
    const Support& support = space.supportOf(from.span);
    const auto [low, high] = std::minmax(from.along, to.along);
    std::vector line{support.pointAt(low)};
    std::ranges::copy_if(support.line, std::back_inserter(line),
                         [&, first = low, last = high](const glm::dvec2& point) {
                             return point[support.axis()] > first && point[support.axis()] < last;
                         });
    line.push_back(support.pointAt(high));
    if (from.along > to.along)
        std::ranges::reverse(line);
    return line;
}

} // namespace waywright
