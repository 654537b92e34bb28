#include "core/debugger/approaches.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <ranges>

namespace waywright {

void Approaches::follow(World& world)
{
    m_latest.clear();
    const glm::dvec3 position = world.state().actors[m_npc].walker.position();
    world.step(&m_latest, {m_npc, [this](const SenseContext& context) { note(context); }});
    m_trail.note(m_latest, world, position);
    for (const Happening& happening : m_latest) {
        if (const auto* failed = std::get_if<FailedStep>(&happening.detail);
            failed != nullptr && happening.actor == m_npc)
            m_failedSteps.emplace_back(happening.tick, *failed);
    }
}

void Approaches::note(const SenseContext& context)
{
    using enum TransitionTest::Outcome;
    const std::int64_t tick = context.state().tick - context.loaded().firstTick;
    const std::vector<Verdict> verdicts = weighDecision(context);
    std::optional<Decision> inWords;
    for (std::size_t index = 0; index < m_approaches.size(); ++index) {
        Approach& approach = m_approaches[index];
        const Verdict& verdict = verdicts[index];
        if (verdict.outcome == Fires)
            approach.firings.push_back(tick);
        if (verdict.outcome == AlreadyThere && context.role().program->transitions[index].isOption())
            approach.lastActiveTick = tick;
        if (verdict.outcome == Fires || !std::isfinite(verdict.miss))
            continue;
        approach.hasVaried |= verdict.outcome == Inactive ||
                              (approach.closestTick > 0 && verdict.miss != approach.closest.miss);
        if (verdict.miss < approach.closest.miss) {
            if (!inWords)
                inWords = explainDecision(context);
            approach.closestTick = tick;
            approach.closest = std::move(inWords->verdicts[index]);
        }
    }
}

Decision Approaches::withBackstory(Decision decision, const LoadedLevel& loaded) const
{
    const Program& program = *loaded.roles[m_npc].program;
    for (std::size_t index = 0; index < decision.verdicts.size(); ++index) {
        Verdict& verdict = decision.verdicts[index];
        if (verdict.outcome != TransitionTest::Outcome::NoEvent)
            continue;
        const EventTrail::Story story =
            m_trail.storyOf(program.transitions[index].event, decision.tick, loaded);
        verdict.sentence += ": " + story.sentence;
        verdict.parts.front().reasons = {story.sentence};
        verdict.sender = story.sender;
        verdict.raisedAt = story.raisedAt;
    }
    for (StateNote& note : decision.notes) {
        const auto failures = std::views::reverse(m_failedSteps);
        const auto last = std::ranges::find_if(failures, [&](const auto& failure) {
            return failure.first <= decision.tick && failure.second.state == note.state;
        });
        if (note.kind == StateNote::Kind::FailedStep && last != failures.end())
            note.sentence += fmt::format(" at tick {}{}{}", last->first,
                                         last->second.reason.empty() ? "" : ": ", last->second.reason);
    }
    return decision;
}

std::int64_t Approaches::Approach::bestTickNear(std::int64_t tick) const
{
    return firings.empty()
               ? (lastActiveTick > 0 ? lastActiveTick : closestTick)
               : std::ranges::min(firings, {}, [&](std::int64_t fired) { return std::abs(fired - tick); });
}

std::string Approaches::Approach::describeNear(std::int64_t tick) const
{
    if (firings.size() > 1)
        return fmt::format("It fired at tick {}, and {}", bestTickNear(tick),
                           counted(firings.size() - 1, "other time"));
    if (!firings.empty())
        return fmt::format("It fired at tick {}", firings.front());
    if (lastActiveTick > 0)
        return fmt::format("It was still the choice at tick {}", lastActiveTick);
    if (closestTick == 0)
        return "It stood no chance at any tick";
    if (closest.outcome == TransitionTest::Outcome::NoEvent)
        return "Its event never came";
    if (!hasVaried)
        return "It never came any closer";
    if (closestTick == tick)
        return "This tick is the closest that it came";
    return fmt::format("It came closest at tick {}: {}", closestTick, closest.cause);
}

} // namespace waywright
