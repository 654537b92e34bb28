#include "core/debugger/scenarios/scenario_run.h"

#include "core/base/text.h"
#include "core/debugger/observers.h"
#include "core/level/places.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Follows one expectation through a run.
class Referee {
public:
    Referee(const Expectation& expectation, const Scenario& scenario, const World& start,
            Observers& observers)
        : m_expectation(expectation), m_loaded(start.loaded()), m_observers(observers),
          m_actor(m_loaded.idOf(expectation.npc)), m_first(m_loaded.ticksIn(expectation.after)),
          m_last(m_loaded.ticksIn(expectation.within.value_or(scenario.seconds)))
    {
        if (expectation.kind == Kind::Always) {
            m_probe = Probe::compile(expectation.what.text, start, m_actor).value();
            observers.add(*m_probe, m_actor);
        } else if (expectation.kind != Kind::Reaches) {
            m_state = m_loaded.roles[m_actor].program->findState(expectation.what.text);
        }
    }

    void look(const World& world, const Happenings& happenings)
    {
        const std::int64_t tick = world.tick();
        const bool isWanted = m_expectation.kind == Kind::Enters || m_expectation.kind == Kind::Reaches;
        if (m_isSettled || tick < m_first || (tick > m_last && !isWanted))
            return;
        const std::optional<std::string> event = findEvent(world, happenings);
        if (event && !isWanted)
            fail(tick, *event);
        else if (event && tick > m_last)
            m_failure->actual += fmt::format("; it got there only at {}", timeOf(tick));
        else if (!event && isWanted && tick == m_last)
            fail(tick, describeShortfall(world));
        m_isSettled = event.has_value();
    }

    [[nodiscard]] const std::optional<Failure>& failure() const { return m_failure; }

private:
    using Kind = Expectation::Kind;

    [[nodiscard]] std::string timeOf(std::int64_t tick) const
    {
        return formatRounded(static_cast<double>(tick) / m_loaded.tickRate) + " s";
    }

    [[nodiscard]] const Zone& zone() const { return *m_loaded.zones.at(symbolOf(m_expectation.what.text)); }

    /// What is waited for, or feared, if it happened on this tick.
    [[nodiscard]] std::optional<std::string> findEvent(const World& world, const Happenings& happenings) const
    {
        const Actor& actor = world.state().actors[m_actor];
        if (m_expectation.kind == Kind::Reaches)
            return isWithin(*m_loaded.level, zone(), actor.walker.position()) ||
                           actor.sweep.enters(zone(), *m_loaded.level->ground)
                       ? std::optional<std::string>("reached it")
                       : std::nullopt;
        if (m_probe) {
            if (m_observers.valueOf(*m_probe, m_actor, world).boolean())
                return std::nullopt;
            const Reading reading = m_observers.readingOf(*m_probe, m_actor, world);
            return reading.facts.empty() ? "it was false" : joined(reading.facts, "; ");
        }
        if (world.tick() == 0 && actor.machine->isActive(m_state))
            return m_expectation.npc + " started in it";
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition();
                happening.actor == m_actor && taken != nullptr &&
                actor.machine->program().enters(*taken, m_state))
                return m_expectation.npc + " took " + describe(happening, m_loaded);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string describeShortfall(const World& world) const
    {
        const Actor& actor = world.state().actors[m_actor];
        if (m_expectation.kind == Kind::Enters)
            return fmt::format("{} was {}in {}", m_expectation.npc,
                               actor.machine->isActive(m_state) ? "still " : "",
                               actor.machine->describeState());
        return fmt::format("{} was at {}, {} outside it", m_expectation.npc,
                           describePoint(*m_loaded.level, actor.walker.footing()),
                           formatRounded(distanceOutside(*m_loaded.level, zone(), actor.walker.position())));
    }

    void fail(std::int64_t tick, const std::string& actual)
    {
        m_failure = {m_expectation.npc, tick, describe(m_expectation),
                     fmt::format("at {}, {}", timeOf(tick), actual), m_expectation.origin};
    }

    const Expectation& m_expectation;
    const LoadedLevel& m_loaded;
    const Observers& m_observers;
    EntityId m_actor;
    std::int64_t m_first;
    std::int64_t m_last;
    int m_state = -1;
    std::optional<Probe> m_probe;
    bool m_isSettled = false;
    std::optional<Failure> m_failure;
};

void noteReached(const Program& program, int innermost, Coverage& coverage)
{
    for (int state = innermost; state > Program::global; state = program.states[state].parent)
        coverage[program.name].states.insert(state);
}

} // namespace

ScenarioRun runScenario(const Scenario& scenario, const std::shared_ptr<const LoadedLevel>& loaded,
                        std::uint64_t seed, Coverage& coverage, const Progress* progress)
{
    World world(loaded, seed, scenario.inputs);
    Observers observers;
    std::vector<Referee> referees;
    referees.reserve(scenario.expectations.size());
    for (const Expectation& expectation : scenario.expectations)
        referees.emplace_back(expectation, scenario, world, observers);
    for (const Actor& actor : world.state().actors) {
        for (const int leaf : actor.machine ? actor.machine->leaves() : std::vector<int>())
            noteReached(actor.machine->program(), leaf, coverage);
    }

    for (Happenings happenings;; observers.step(world, &happenings)) {
        for (Referee& referee : referees)
            referee.look(world, happenings);
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition()) {
                const Program& program = *loaded->roles[happening.actor].program;
                noteReached(program, taken->to, coverage);
                for (const int leaf : taken->alsoTo)
                    noteReached(program, leaf, coverage);
                coverage[program.name].transitions.insert(taken->transition);
            }
        }
        happenings.clear();
        if (world.tick() >= loaded->ticksIn(scenario.seconds) ||
            (progress != nullptr && progress->cancelled()))
            break;
    }

    ScenarioRun run{seed, world.state().hash()};
    for (const Referee& referee : referees) {
        if (referee.failure())
            run.failures.push_back(*referee.failure());
    }
    std::ranges::stable_sort(run.failures, {}, &Failure::tick);
    return run;
}

} // namespace waywright
