#include "core/worlds/side/navigation/side_plan.h"

#include "core/worlds/side/navigation/move_graph.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr double nearEnoughToFly = 1e-7;

} // namespace

std::vector<SidePlan::Leg> SidePlan::legsIn(const BodySpace& space) const
{
    std::vector<Leg> legs;
    for (std::size_t i = 1; i < flight.size(); ++i)
        legs.push_back({"fly",
                        {flight[i - 1], flight[i]},
                        glm::distance(flight[i - 1], flight[i]) / space.mover().speed});
    if (!flight.empty())
        return legs;
    const auto add = [&](SideMove::Kind kind, std::vector<glm::dvec2> line, double seconds) {
        const std::string_view name = SideMove::kindNames[static_cast<std::size_t>(kind)];
        const bool goesOn = kind == SideMove::Kind::Walk || kind == SideMove::Kind::Climb;
        if (!goesOn || legs.empty() || legs.back().kind != name) {
            legs.push_back({name, std::move(line), seconds});
            return;
        }
        legs.back().line.insert(legs.back().line.end(), line.begin() + 1, line.end());
        legs.back().seconds += seconds;
    };
    const auto goAlong = [&](const SpanPoint& from, const SpanPoint& to) {
        if (from != to)
            add(space.supportOf(from.span).kind == Support::Kind::Ladder ? SideMove::Kind::Climb
                                                                         : SideMove::Kind::Walk,
                lineAlong(space, from, to), secondsAlong(space, from, to));
    };
    SpanPoint here = start;
    for (const SideMove& move : moves) {
        goAlong(std::exchange(here, move.to), move.from);
        add(move.kind, move.arcIn(space), move.seconds());
    }
    goAlong(here, goal);
    return legs;
}

SidePath SidePath::of(SidePlan plan, const BodySpace& space, std::size_t expanded)
{
    PathResult result{.found = true, .expanded = expanded, .optimal = true};
    result.points.emplace_back(plan.flight.empty() ? space.pointOf(plan.start) : plan.flight.front(), 0);
    for (const SidePlan::Leg& leg : plan.legsIn(space)) {
        result.cost += leg.seconds;
        for (const glm::dvec2& point : std::span(leg.line).subspan(1))
            result.points.emplace_back(point, 0);
    }
    return {std::move(result), std::make_shared<const SidePlan>(std::move(plan))};
}

std::optional<Buttons> SidePilot::next(const BodySpace& space, const SideBody& body, double pace)
{
    if (!m_plan)
        return std::nullopt;
    pace = std::clamp(pace, 0.0, 1.0);
    if (!m_plan->flight.empty())
        return nextInFlight(space, body, pace);
    const bool hasMove = m_done < m_plan->moves.size();
    if (m_step == 0) {
        const SpanPoint& target = hasMove ? m_plan->moves[m_done].from : m_plan->goal;
        const auto here = body.spanPointIn(space);
        if (!here || here->span != target.span || (!hasMove && here == target))
            return std::nullopt;
        if (here != target) {
            const double push = std::clamp(
                (target.along - here->along) / (space.speedOn(target.span) * sideStep), -pace, pace);
            return space.supportOf(target.span).kind == Support::Kind::Ladder ? Buttons{.climb = push}
                                                                              : Buttons{.run = push};
        }
    }
    const SideMove& move = m_plan->moves[m_done];
    const Buttons buttons = move.buttonsAt(m_step);
    if (++m_step == move.steps()) {
        m_step = 0;
        ++m_done;
    }
    return buttons;
}

std::optional<Buttons> SidePilot::nextInFlight(const BodySpace& space, const SideBody& body, double pace)
{
    while (m_done < m_plan->flight.size() && glm::distance(body.at, m_plan->flight[m_done]) < nearEnoughToFly)
        ++m_done;
    if (m_done == m_plan->flight.size())
        return std::nullopt;
    glm::dvec2 push = (m_plan->flight[m_done] - body.at) / (space.mover().speed * sideStep);
    push *= std::min(1.0, pace / glm::length(push));
    return Buttons{push.x, push.y};
}

bool SidePilot::hasArrived(const BodySpace& space, const SideBody& body) const
{
    if (m_plan && !m_plan->flight.empty())
        return glm::distance(body.at, m_plan->flight.back()) < nearEnoughToFly;
    return m_plan && m_done == m_plan->moves.size() && body.spanPointIn(space) == m_plan->goal;
}

Performance perform(const BodySpace& space, const std::shared_ptr<const SidePlan>& plan)
{
    SideBody body =
        plan->flight.empty() ? SideBody::on(space, plan->start) : SideBody::inAir(plan->flight.front());
    SidePilot pilot(plan);
    Performance performance{.line = {body.at}};
    // Each stop takes up to a step more than is planned. Past that, it is stuck.
    double longest = 1 + static_cast<double>(2 * plan->moves.size() + plan->flight.size()) * sideStep;
    for (const SidePlan::Leg& leg : plan->legsIn(space))
        longest += 1.1 * leg.seconds;
    while (performance.mishap == Mishap::None && performance.seconds < longest) {
        const auto buttons = pilot.next(space, body);
        if (!buttons)
            break;
        performance.mishap = stepBody(space, body, *buttons);
        performance.seconds += sideStep;
        performance.line.push_back(body.at);
    }
    performance.hasArrived = performance.mishap == Mishap::None && pilot.hasArrived(space, body);
    return performance;
}

} // namespace waywright
