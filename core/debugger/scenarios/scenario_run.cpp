#include "core/debugger/scenarios/scenario_run.h"

#include "core/base/text.h"
#include "core/debugger/observers.h"
#include "core/level/places.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Follows one expectation of one actor through a run.
class Referee {
public:
    Referee(const Expectation& expectation, EntityId actor, const Scenario& scenario, const World& start,
            Observers& observers)
        : m_expectation(expectation), m_loaded(start.loaded()), m_observers(observers), m_actor(actor),
          m_first(m_loaded.ticksIn(expectation.after)),
          m_last(m_loaded.ticksIn(expectation.within.value_or(scenario.seconds)))
    {
        if (expectation.kind == Kind::Always) {
            m_probe = Probe::compile(expectation.what.text, start, m_actor).value();
            observers.add(*m_probe, m_actor);
        } else if (expectation.kind == Kind::NeverSeenBy) {
            for (const Spawn* watcher : watchersIn(expectation, *m_loaded.level))
                m_watchers.push_back(m_loaded.idOf(watcher->name));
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

    [[nodiscard]] const std::string& name() const { return m_loaded.nameOf(m_actor); }

    [[nodiscard]] std::optional<std::string> findSighting(const WorldState& state) const
    {
        for (const EntityId watcher : m_watchers) {
            for (const Sighting& sighting : state.actors[watcher].sightings) {
                if (sighting.entity == m_actor && watcher != m_actor && sighting.seenAt == state.tick)
                    return fmt::format(
                        "{} saw {} at {}, from {}", m_loaded.nameOf(watcher), name(),
                        describePoint(*m_loaded.level, *sighting.position),
                        describePoint(*m_loaded.level, state.actors[watcher].walker.footing()));
            }
        }
        return std::nullopt;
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
        if (m_expectation.kind == Kind::NeverSeenBy)
            return findSighting(world.state());
        if (m_probe) {
            if (m_observers.valueOf(*m_probe, m_actor, world).boolean())
                return std::nullopt;
            const Reading reading = m_observers.readingOf(*m_probe, m_actor, world);
            return (m_expectation.who == Expectation::Who::Npc ? "" : "for " + name() + ", ") +
                   (reading.facts.empty() ? "it was false" : joined(reading.facts, "; "));
        }

        if (world.tick() == 0 && actor.machine->isActive(m_state))
            return name() + " started in it";
        for (const Happening& happening : happenings) {
            if (const TakenTransition* taken = happening.transition();
                happening.actor == m_actor && taken != nullptr &&
                actor.machine->program().enters(*taken, m_state))
                return name() + " took " + describe(happening, m_loaded);
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string describeShortfall(const World& world) const
    {
        const Actor& actor = world.state().actors[m_actor];

        if (m_expectation.kind == Kind::Enters)
            return fmt::format("{} was {}in {}", name(), actor.machine->isActive(m_state) ? "still " : "",
                               actor.machine->describeState());
        return fmt::format("{} was at {}, {} outside it", name(),
                           describePoint(*m_loaded.level, actor.walker.footing()),
                           formatRounded(distanceOutside(*m_loaded.level, zone(), actor.walker.position())));
    }

    void fail(std::int64_t tick, const std::string& actual)
    {
        m_failure = {name(), tick, describe(m_expectation), fmt::format("at {}, {}", timeOf(tick), actual),
                     m_expectation.origin};
    }

    const Expectation& m_expectation;
    const LoadedLevel& m_loaded;
    const Observers& m_observers;
    EntityId m_actor;
    std::int64_t m_first;
    std::int64_t m_last;
    int m_state = -1;
    std::vector<EntityId> m_watchers;
    std::optional<Probe> m_probe;
    bool m_isSettled = false;
    std::optional<Failure> m_failure;
};

/// A team may have several behaviors, and a state is of one.
bool concerns(const Expectation& expectation, const Role& role)
{
    using enum Expectation::Kind;
    return (expectation.kind != Enters && expectation.kind != NeverEnters) ||
           (role.program && role.program->findState(expectation.what.text) >= 0);
}

/// Of all who are under one expectation: the first to fail; or, if one would do, the last, once all have.
std::optional<Failure> failureAmong(const std::vector<Referee>& referees, Expectation::Who who)
{
    std::vector<Failure> failures;
    for (const Referee& referee : referees) {
        if (referee.failure())
            failures.push_back(*referee.failure());
    }
    std::ranges::stable_sort(failures, {}, &Failure::tick);
    if (failures.empty() || (who == Expectation::Who::Any && failures.size() < referees.size()))
        return std::nullopt;
    Failure& telling = who == Expectation::Who::Any ? failures.back() : failures.front();
    if (failures.size() > 1)
        telling.actual += fmt::format("; it failed for {} too", counted(failures.size() - 1, "other"));
    return telling;
}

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
    std::vector<std::vector<Referee>> panels;
    panels.reserve(scenario.expectations.size());
    for (const Expectation& expectation : scenario.expectations) {
        std::vector<Referee>& referees = panels.emplace_back();
        for (const Spawn* spawn : spawnsUnder(expectation, *loaded->level)) {
            if (const EntityId actor = loaded->idOf(spawn->name); concerns(expectation, loaded->roles[actor]))
                referees.emplace_back(expectation, actor, scenario, world, observers);
        }
    }
    for (const Actor& actor : world.state().actors) {
        for (const int leaf : actor.machine ? actor.machine->leaves() : std::vector<int>())
            noteReached(actor.machine->program(), leaf, coverage);
    }

    for (Happenings happenings;; observers.step(world, &happenings)) {
        for (std::vector<Referee>& referees : panels) {
            for (Referee& referee : referees)
                referee.look(world, happenings);
        }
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
    for (std::size_t index = 0; index < panels.size(); ++index) {
        if (auto failure = failureAmong(panels[index], scenario.expectations[index].who))
            run.failures.push_back(std::move(*failure));
    }
    std::ranges::stable_sort(run.failures, {}, &Failure::tick);
    return run;
}

} // namespace waywright
