#include "core/debugger/why.h"

#include "core/base/text.h"
#include "core/debugger/reading.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using Fate = TransitionTest::Outcome;

std::string nameOfRival(const Program& program, int rival)
{
    const int source = program.transitions[rival].source;
    return source == Program::global ? "the global transition to " + program.targetName(rival)
                                     : fmt::format("the transition from {} to {}", program.statePaths[source],
                                                   program.targetName(rival));
}

/// Such as "the event alarm and health > 50 for 2 s".
std::string describeNeed(const Program& program, int index)
{
    const CompiledTransition& transition = program.transitions[index];
    std::vector<std::string> parts;
    if (transition.event != Symbol::Empty)
        parts.push_back("the event " + textOf(transition.event, program.texts));
    if (transition.when >= 0)
        parts.push_back(program.conditionTexts[index]);
    const std::string held = formatRounded(transition.holdTicks / program.tickRate) + " s";
    if (transition.holdTicks > 0 && transition.when < 0)
        parts.push_back(held + " in its state");
    else if (transition.holdTicks > 0)
        parts.back() += " for " + held;
    return parts.empty() ? "no condition" : joined(parts, " and ");
}

/// What stood in the way, apart from the condition's values; and by how much.
std::pair<std::string, double> obstacleTo(const TransitionTest& test, int index, const Reading& reading,
                                          const SenseContext& context)
{
    constexpr double hopeless = std::numeric_limits<double>::infinity();
    const Program& program = *context.role().program;
    const CompiledTransition& transition = program.transitions[index];
    const std::string seconds = formatRounded(test.ticks / program.tickRate) + " s";
    const std::string& npc = context.role().spawn->name;
    const std::string& state = program.statePaths[context.actor().machine->innermostState()];
    switch (test.outcome) {
    case Fate::Fires: return {"", 0};
    case Fate::Outranked:
        return {fmt::format("true, but {} came first", nameOfRival(program, test.rival)), 0};
    case Fate::AlreadyThere: return {fmt::format("true, but {} was already in {}", npc, state), hopeless};
    case Fate::Resting:
        return {fmt::format("true, but its cooldown had {} to go", seconds),
                0.25 * test.ticks / transition.cooldownTicks};
    case Fate::TooBrief:
        return {"true, but for only " + seconds, 1 - 0.75 * test.ticks / transition.holdTicks};
    case Fate::EventTooNew: return {"the event came on this tick, and is seen from the next", 1};
    case Fate::NoEvent: return {"no such event was waiting", 1000};
    case Fate::ConditionFails: return {reading.facts.empty() ? "it was false" : "", 1 + reading.margin};
    case Fate::Inactive:
        if (std::ranges::count(context.actor().machine->events(), transition.event, &Event::name) > 0)
            return {fmt::format("its event was waiting, but {} was in {}, not {}", npc, state,
                                program.statePaths[transition.source]),
                    999};
        return {fmt::format("not tested: {} was in {}, not {}", npc, state,
                            program.statePaths[transition.source]),
                hopeless};
    case Fate::Stopped: break;
    }
    return {fmt::format("not tested: {} had stopped in {}", npc, state), hopeless};
}

Decision judge(const SenseContext& context)
{
    Machine machine = *context.actor().machine;
    const Program& program = machine.program();
    SensePreview preview = SensePreview::after(context);
    std::vector<Reading> readings(program.transitions.size());
    const std::vector<TransitionTest> tests = machine.examine(preview, [&](int index) {
        readings[index] =
            readCondition(machine, program.transitions[index].when, program.conditionTexts[index], preview);
        return readings[index].isTrue;
    });

    Decision decision{context.state().tick - context.loaded().firstTick, machine.innermostState()};
    for (int index = 0; index < std::ssize(tests); ++index) {
        Reading& reading = readings[index];
        const auto [obstacle, miss] = obstacleTo(tests[index], index, reading, context);
        if (!obstacle.empty())
            reading.facts.insert(reading.facts.begin(), obstacle);
        const std::string cause = joined(reading.facts, "; ");
        const std::string sentence =
            fmt::format("{} {} {}{}{}", program.targetName(index),
                        tests[index].outcome == Fate::Fires ? "fired on" : "needs",
                        describeNeed(program, index), cause.empty() ? "" : "; ", cause);
        decision.verdicts.push_back({tests[index].outcome, sentence, cause, miss, std::move(reading.lines)});
    }
    return decision;
}

} // namespace

Decision stepAndExplain(World& world, EntityId npc)
{
    Decision decision;
    world.step(nullptr, {npc, [&](const SenseContext& context) { decision = judge(context); }});
    if (decision.tick != world.tick()) {
        const Actor& actor = world.state().actors[npc];
        const Machine& machine = *actor.machine;
        const std::string& name = world.loaded().nameOf(npc);
        const std::string cause =
            !actor.isPresent ? fmt::format("not tested: {} was not in the world", name)
            : actor.game.thinkInterval > 1
                ? fmt::format("not tested: {} thought only every {} ticks", name, actor.game.thinkInterval)
                : "not tested: the game did not tick " + name;
        decision = {world.tick(), machine.innermostState()};
        decision.verdicts.assign(machine.program().transitions.size(),
                                 {Fate::Inactive, cause, cause, std::numeric_limits<double>::infinity()});
    }
    return decision;
}

void Approaches::follow(World& world)
{
    Decision decision = stepAndExplain(world, m_npc);
    for (std::size_t index = 0; index < m_approaches.size(); ++index) {
        Approach& approach = m_approaches[index];
        Verdict& verdict = decision.verdicts[index];
        if (verdict.outcome == Fate::Fires) {
            approach.firings.push_back(decision.tick);
        } else if (std::isfinite(verdict.miss)) {
            approach.hasVaried |= verdict.outcome == Fate::Inactive ||
                                  (approach.closestTick > 0 && verdict.miss != approach.closest.miss);
            if (verdict.miss < approach.closest.miss) {
                approach.closestTick = decision.tick;
                approach.closest = std::move(verdict);
            }
        }
    }
}

std::int64_t Approaches::Approach::bestTickNear(std::int64_t tick) const
{
    return firings.empty()
               ? closestTick
               : std::ranges::min(firings, {}, [&](std::int64_t fired) { return std::abs(fired - tick); });
}

std::string Approaches::Approach::describeNear(std::int64_t tick) const
{
    if (firings.size() > 1)
        return fmt::format("It fired at tick {}, and {}", bestTickNear(tick),
                           counted(firings.size() - 1, "other time"));
    if (!firings.empty())
        return fmt::format("It fired at tick {}", firings.front());
    if (closestTick == 0)
        return "It stood no chance at any tick";
    if (closest.outcome == Fate::NoEvent)
        return "Its event never came";

    if (!hasVaried)
        return fmt::format("It was as far off whenever it was tested: {}", closest.cause);
    if (closestTick == tick)
        return "This tick is the closest that it came";
    return fmt::format("It came closest at tick {}: {}", closestTick, closest.cause);
}

} // namespace waywright
