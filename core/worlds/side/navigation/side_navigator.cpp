#include "core/worlds/side/navigation/side_navigator.h"

#include "core/navigation/nearest_place.h"
#include "core/worlds/side/navigation/side_search.h"

namespace waywright {

namespace {

template <typename Space, typename Search>
SidePath searchBetweenPlaces(const Space& space, const PathQuery& query, Search search)
{
    const auto from = space.place(query.from);
    if (!from)
        return {{.reason = "the start at " + from.error().message}};
    const auto to = space.place(query.to);
    if (!to)
        return {{.reason = "the goal at " + to.error().message}};
    return search(*from, *to);
}

} // namespace

SideSource SideSource::of(std::span<const SideShape> shapes, const Agent& agent)
{
    SideSource source{.mover = {2 * agent.radius, agent.height, agent.speed, agent.gait}};
    for (const SideShape& shape : shapes) {
        if (shape.kind != SideShape::Kind::Backdrop)
            source.shapes.push_back({.kind = shape.kind, .rings = shape.rings});
    }
    return source;
}

SideNavigator::SideNavigator(SideSource source, const SideNavigator* earlier) : m_source(std::move(source))
{
    if (earlier != nullptr)
        m_earlierGraph = earlier->m_graph.ifMade() ? earlier->m_graph.ifMade() : earlier->m_earlierGraph;
}

const BodySpace& SideNavigator::space() const
{
    return *m_space.get([this] { return std::make_shared<BodySpace>(m_source.shapes, m_source.mover); });
}

const AirSpace& SideNavigator::air() const
{
    return *m_air.get([this] { return std::make_shared<AirSpace>(m_source.shapes, m_source.mover); });
}

const MoveGraph* SideNavigator::graph(Progress* progress) const
{
    std::ignore = space();
    return m_graph.get([&] { return MoveGraph::build(m_space.ifMade(), m_earlierGraph.get(), progress); });
}

bool SideNavigator::prepare(const SearchSettings& /*settings*/, Progress* progress) const
{
    if (m_source.mover.gait.flies)
        std::ignore = air();
    return graph(progress) != nullptr;
}

SidePath SideNavigator::findPlan(const PathQuery& query) const
{
    if (m_source.mover.gait.flies)
        return searchBetweenPlaces(air(), query, [&](const glm::dvec2& from, const glm::dvec2& to) {
            return air().findFlight(space(), from, to, query.trace, query.progress);
        });
    return searchBetweenPlaces(space(), query, [&](const SpanPoint& from, const SpanPoint& to) {
        const MoveGraph* moves = graph(query.progress);
        return moves != nullptr ? findQuickestMoves(*moves, from, to, query.trace, query.progress)
                                : SidePath{{.reason = "the search was cancelled"}};
    });
}

PathCosts SideNavigator::findCosts(const CostQuery& query) const
{
    if (m_source.mover.gait.flies)
        return Navigator::findCosts(query);
    const auto from = space().place(query.from);
    if (!from)
        return {std::vector(query.goals.size(), HUGE_VAL)};
    std::vector<std::optional<SpanPoint>> goals;
    goals.reserve(query.goals.size());
    for (const glm::dvec3& goal : query.goals) {
        const auto placed = space().place(goal);
        goals.push_back(placed ? std::optional(*placed) : std::nullopt);
    }
    return findSecondsTo(*graph(), *from, goals, query.limit);
}

std::optional<glm::dvec3> SideNavigator::nearestReachable(const PathQuery& query) const
{
    if (!(glm::length(query.to) <= 2 * SideShape::farthest))
        return std::nullopt;
    if (m_source.mover.gait.flies) {
        const auto start = air().place(query.from);
        return start ? std::optional(glm::dvec3(air().nearestReachable(*start, query.to), 0)) : std::nullopt;
    }
    const auto start = space().place(query.from);
    const MoveGraph* moves = start ? graph(query.progress) : nullptr;
    if (moves == nullptr)
        return std::nullopt;
    NearestPlace nearest(query.from, query.to);
    for (const MoveGraph::Reached& reached : moves->reachFrom(start->span))
        nearest.consider({space().pointOf(space().nearestOn(reached.span, query.to)), 0});
    return nearest.place();
}

Result<glm::dvec3> SideNavigator::standingPoint(const glm::dvec3& point) const
{
    const auto placed = m_source.mover.gait.flies
                            ? air().place(point)
                            : space().place(point).map(
                                  [this](const SpanPoint& spanPoint) { return space().pointOf(spanPoint); });
    return placed.map([](const glm::dvec2& flat) { return glm::dvec3(flat, 0); });
}

std::vector<glm::dvec3> SideNavigator::standingPointsIn(const CellBox& box) const
{
    std::vector<glm::dvec3> points;
    for (const Span& span : space().spans()) {
        const Support& support = space().supports()[span.support];
        const int end = std::min(box.max.x, static_cast<int>(std::floor(span.last)) + 1);
        for (int x = std::max(box.min.x, static_cast<int>(std::floor(span.first)));
             x < end && support.kind != Support::Kind::Ladder; ++x) {
            if (const glm::dvec2 point = support.pointAt(std::clamp(x + 0.5, span.first, span.last));
                point.y >= box.min.y && point.y < box.max.y)
                points.emplace_back(point, 0);
        }
    }
    return points;
}

} // namespace waywright
