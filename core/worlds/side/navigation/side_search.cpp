#include "core/worlds/side/navigation/side_search.h"

#include "core/geometry/trigonometry.h"
#include "core/search/traced_search.h"

#include <algorithm>

namespace waywright {

namespace {

/// In seconds. A jump is as quick as a run, and would often tie with one.
constexpr double reluctanceToJump = 1e-4;

/// Nodes are the take-offs, each by the first move from it; the landings, by their moves; the start; the
/// goal.
class MoveSpace {
public:
    MoveSpace(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& to)
        : m_graph(graph), m_space(graph.space()), m_moves(graph.moves()), m_from(from), m_to(to),
          m_goalPoint(m_space.pointOf(to))
    {
        const Mover& mover = m_space.mover();
        const double steepest = glm::radians(mover.gait.steepestSlope);
        m_fastestRise = std::max({jumpSpeedOf(mover.gait), highestLip / sideStep, mover.gait.climbSpeed,
                                  mover.speed * sineOf(steepest) / cosineOf(steepest)});
    }

    [[nodiscard]] NodeId start() const { return 2 * firstLanding(); }
    [[nodiscard]] NodeId goal() const { return start() + 1; }
    [[nodiscard]] std::size_t nodeCount() const { return goal() + 1; }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == goal(); }

    [[nodiscard]] const SideMove* moveLandingAt(NodeId node) const
    {
        return node >= firstLanding() && node < start() ? &m_moves[node - firstLanding()] : nullptr;
    }

    [[nodiscard]] double heuristic(NodeId node) const
    {
        const glm::dvec2 left = m_goalPoint - m_space.pointOf(spanPointOf(node));
        return std::max(std::abs(left.x) / m_space.mover().speed, left.y / m_fastestRise);
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const SpanPoint& here = spanPointOf(node);
        const std::span<const SideMove> moves = m_graph.movesFrom(here.span);
        const auto firstFrom = [&](const SpanPoint& spanPoint) {
            return std::ranges::lower_bound(moves, spanPoint, {}, &SideMove::from);
        };
        const auto numberOf = [this](const SideMove& move) {
            return static_cast<NodeId>(&move - m_moves.data());
        };
        const auto walkTo = [&](const SideMove& move) {
            visit(numberOf(move), secondsAlong(m_space, here, move.from));
        };
        auto move = firstFrom(here);
        if (move != moves.begin())
            walkTo(*firstFrom((move - 1)->from));
        for (; node < firstLanding() && move != moves.end() && move->from == here; ++move)
            visit(firstLanding() + numberOf(*move),
                  move->seconds() + (move->kind == SideMove::Kind::Jump ? reluctanceToJump : 0));
        if (move != moves.end())
            walkTo(*move);
        if (here.span == m_to.span)
            visit(goal(), secondsAlong(m_space, here, m_to));
    }

    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        constexpr std::array<std::string_view, 5> arrivals{"walk to ", "drop to ", "drop through to ",
                                                           "climb to ", "jump to "};
        const glm::dvec2 point = m_space.pointOf(spanPointOf(node));
        MeshFigure figure{.anchor = {point, 0}, .label = node >= start() ? "point " : "take-off "};
        if (const SideMove* move = moveLandingAt(node)) {
            figure.kind = MeshFigure::Kind::Arc;
            figure.label = arrivals[static_cast<std::size_t>(move->kind)];
            for (const glm::dvec2& passed : move->arcIn(m_space))
                figure.outline.emplace_back(passed, 0);
            figure.root = figure.outline.front();
        }
        figure.label += formatSidePoint(point);
        return std::make_shared<MeshFigure>(std::move(figure));
    }

    [[nodiscard]] const SpanPoint& spanPointOf(NodeId node) const
    {
        if (node >= start())
            return node == start() ? m_from : m_to;
        return node < firstLanding() ? m_moves[node].from : m_moves[node - firstLanding()].to;
    }

private:
    [[nodiscard]] NodeId firstLanding() const { return static_cast<NodeId>(m_moves.size()); }

    const MoveGraph& m_graph;
    const BodySpace& m_space;
    std::span<const SideMove> m_moves;
    SpanPoint m_from;
    SpanPoint m_to;
    glm::dvec2 m_goalPoint;
    double m_fastestRise = 0;
};

/// The same moves by Dijkstra's search, with `reach` told of each node as it is closed. It gives true to
/// stop.
template <typename Reach>
struct MoveSpread : MoveSpace {
    Reach reach;

    [[nodiscard]] static double heuristic(NodeId /*node*/) { return 0; }
    [[nodiscard]] bool isGoal(NodeId node) const { return reach(spanPointOf(node)); }
};

} // namespace

PathCosts findSecondsTo(const MoveGraph& graph, const SpanPoint& from,
                        std::span<const std::optional<SpanPoint>> goals, double limit)
{
    PathCosts found{std::vector(goals.size(), HUGE_VAL)};
    if (graph.space().mover().speed <= 0)
        return found;
    thread_local BestFirstSearch search;
    const auto reach = [&](const SpanPoint& here) {
        const double g = search.latestG();
        bool isSettled = true;
        for (std::size_t index = 0; index < goals.size(); ++index) {
            if (const double seconds = goals[index] && goals[index]->span == here.span
                                           ? g + secondsAlong(graph.space(), here, *goals[index])
                                           : HUGE_VAL;
                seconds <= limit)
                found.costs[index] = std::min(found.costs[index], seconds);
            isSettled &= !goals[index] || found.costs[index] <= g;
        }
        return isSettled || g > limit;
    };
    const MoveSpread<decltype(reach)> spread{{graph, from, from}, reach};
    Unobserved nobody;
    found.expanded = search.run(spread, spread.start(), {}, nobody).expanded;
    return found;
}

SidePath findQuickestMoves(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& to, Trace* trace,
                           Progress* progress)
{
    if (graph.space().mover().speed <= 0)
        return {{.reason = "the agent's speed is 0"}};
    thread_local BestFirstSearch search;
    const MoveSpace space(graph, from, to);
    const SearchOutcome outcome = searchWithTrace(search, space, trace, progress);
    if (outcome.path.empty())
        return {{.reason = outcome.cancelled ? "the search was cancelled" : "the goal is out of reach",
                 .expanded = outcome.expanded}};
    SidePlan plan{.start = from, .goal = to};
    for (const NodeId node : outcome.path) {
        if (const SideMove* move = space.moveLandingAt(node))
            plan.moves.push_back(*move);
    }
    return SidePath::of(std::move(plan), graph.space(), outcome.expanded);
}

} // namespace waywright
