#include "core/debugger/scenarios/referee.h"

#include "core/base/text.h"
#include "core/debugger/scenarios/haunts.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string timeOf(const World& world)
{
    return formatRounded(static_cast<double>(world.tick()) / world.loaded().tickRate) + " s";
}

std::string footingOf(EntityId actor, const World& world)
{
    return describePoint(*world.loaded().level, world.state().actors[actor].walker.footing());
}

} // namespace

Referee::Referee(const Expectation& expectation, EntityId actor, const Scenario& scenario, const World& start,
                 Observers& observers)
    : m_expectation(&expectation), m_actor(actor), m_first(start.loaded().ticksIn(expectation.after)),
      m_last(start.loaded().ticksIn(expectation.within.value_or(scenario.seconds))),
      m_patience(start.loaded().ticksIn(expectation.patience))
{
    const LoadedLevel& loaded = start.loaded();
    if (expectation.hasCondition()) {
        m_probe = Probe::compile(expectation.what.text, start, actor).value();
        observers.add(*m_probe, actor);
    } else if (expectation.kind == Expectation::Kind::NeverSeenBy) {
        for (const Spawn* watcher : watchersIn(expectation, *loaded.level))
            m_watchers.push_back(loaded.idOf(watcher->name));
    } else if (expectation.kind == Expectation::Kind::Reaches) {
        m_zone = loaded.zones.at(symbolOf(expectation.what.text));
    } else if (expectation.namesState()) {
        m_state = loaded.roles[actor].program->findState(expectation.what.text);
    }
}

void Referee::look(const World& world, const Observers& observers, const Happenings& happenings)
{
    const std::int64_t tick = world.tick();
    const bool isAwaited = m_expectation->isAwaited();
    if (m_expectation->kind == Expectation::Kind::Leaves)
        m_stay = world.state().actors[m_actor].machine->isActive(m_state) ? m_stay + 1 : -1;
    if (m_eventTick || tick < m_first || (tick > m_last && !isAwaited))
        return;
    const Occurrence event = findEvent(world, observers, happenings);
    if (event && !isAwaited)
        fail(world, *event);
    else if (event && tick > m_last)
        m_failure->actual += fmt::format("; it got there only at {}", timeOf(world));
    else if (!event && isAwaited && tick == m_last)
        fail(world, describeShortfall(world, observers));
    if (event)
        m_eventTick = tick;
}

Referee::Occurrence Referee::findEvent(const World& world, const Observers& observers,
                                       const Happenings& happenings)
{
    using enum Expectation::Kind;
    const Actor& actor = world.state().actors[m_actor];
    const Level& level = *world.loaded().level;
    const auto happensIf = [](bool holds) { return holds ? Occurrence("") : std::nullopt; };
    switch (m_expectation->kind) {
    case Reaches:
        return happensIf(isWithin(level, *m_zone, actor.walker.position()) ||
                         actor.sweep.enters(*m_zone, *level.ground));
    case Eventually: return happensIf(observers.valueOf(*m_probe, m_actor, world).boolean());
    case Always:
        return observers.valueOf(*m_probe, m_actor, world).boolean()
                   ? std::nullopt
                   : Occurrence(describeCondition(world, observers));
    case NeverSeenBy: return findSighting(world);
    case Leaves: return findOverstay(world);
    case NeverStuck: return findHoldUp(world);
    case NeverFlickers: return findFlicker(world, happenings);
    case NeverTrapped: return findTrap(world, happenings);
    default: return findEntry(world, happenings);
    }
}

Referee::Occurrence Referee::findEntry(const World& world, const Happenings& happenings) const
{
    const Machine& machine = *world.state().actors[m_actor].machine;
    const std::string& name = world.loaded().nameOf(m_actor);
    if (world.tick() == 0 && machine.isActive(m_state))
        return name + " started in it";
    for (const Happening& happening : happenings) {
        if (const TakenTransition* taken = happening.transition();
            happening.actor == m_actor && taken != nullptr && machine.program().enters(*taken, m_state))
            return name + " took " + describe(happening, world.loaded());
    }
    return std::nullopt;
}

Referee::Occurrence Referee::findSighting(const World& world) const
{
    const LoadedLevel& loaded = world.loaded();
    for (const EntityId watcher : m_watchers) {
        for (const Sighting& sighting : world.state().actors[watcher].sightings) {
            if (sighting.entity == m_actor && watcher != m_actor && sighting.seenAt == world.state().tick)
                return fmt::format("{} saw {} at {}, from {}", loaded.nameOf(watcher), loaded.nameOf(m_actor),
                                   describePoint(*loaded.level, *sighting.position),
                                   footingOf(watcher, world));
        }
    }
    return std::nullopt;
}

Referee::Occurrence Referee::findOverstay(const World& world) const
{
    if (m_stay < m_patience)
        return std::nullopt;
    return fmt::format("{} had been in {} for {} s", world.loaded().nameOf(m_actor), m_expectation->what.text,
                       formatRounded(static_cast<double>(m_stay) / world.loaded().tickRate));
}

Referee::Occurrence Referee::findHoldUp(const World& world) const
{
    const Actor& actor = world.state().actors[m_actor];
    if (actor.ticksStuck < std::max(m_patience, 1))
        return std::nullopt;
    return fmt::format(
        "{} was stuck at {}{}: for {} s it had {}", world.loaded().nameOf(m_actor), footingOf(m_actor, world),
        actor.machine ? " in " + actor.machine->describeState() : "", formatNumber(m_expectation->patience),
        actor.walker.status() == Walker::Status::Failed ? "had no path"
        : actor.crowd.waitsFor != nobody ? "waited for " + world.loaded().nameOf(actor.crowd.waitsFor)
                                         : "not moved along its path");
}

Referee::Occurrence Referee::findFlicker(const World& world, const Happenings& happenings)
{
    constexpr int flickering = 4;
    for (const Happening& happening : happenings) {
        const TakenTransition* taken = happening.transition();
        if (taken == nullptr || happening.actor != m_actor)
            continue;
        const std::int64_t secondAgo = world.tick() - world.loaded().ticksIn(1);
        std::erase_if(m_firings, [&](const Firing& firing) { return firing.tick <= secondAgo; });
        m_firings.push_back({taken->transition, world.tick()});
        if (std::ranges::count(m_firings, taken->transition, &Firing::transition) >= flickering)
            return fmt::format("{} had taken {} {} times in a second", world.loaded().nameOf(m_actor),
                               world.loaded().roles[m_actor].program->titleOf(taken->transition), flickering);
    }
    return std::nullopt;
}

Referee::Occurrence Referee::findTrap(const World& world, const Happenings& happenings)
{
    const std::string& name = world.loaded().nameOf(m_actor);
    for (const Happening& happening : happenings) {
        if (const auto* raised = std::get_if<Raising>(&happening.detail);
            raised != nullptr && happening.actor == m_actor && raised->name == symbolOf("fell_out"))
            return fmt::format("{} fell out of the level, from {}", name, footingOf(m_actor, world));
    }
    // A search for each tick would take most of the run's time.
    if (world.tick() % world.loaded().ticksIn(1) != 0)
        return std::nullopt;
    // No path starts in the air or in a hazard, though the keys may lead out of them.
    if (const Walker& walker = world.state().actors[m_actor].walker;
        walker.isInMidLeap() ||
        (world.loaded().level->traits().hasGaits && walker.position() != walker.footing()))
        return std::nullopt;
    m_cutOffSince = isCutOff(world.previewOf(m_actor)) ? std::optional(m_cutOffSince.value_or(world.tick()))
                                                       : std::nullopt;
    if (!m_cutOffSince || world.tick() - *m_cutOffSince < m_patience)
        return std::nullopt;
    return fmt::format("{} was trapped at {}: for {} s it had had no way to its spawn or to any zone", name,
                       footingOf(m_actor, world), formatNumber(m_expectation->patience));
}

std::string Referee::describeCondition(const World& world, const Observers& observers) const
{
    const Reading reading = observers.readingOf(*m_probe, m_actor, world);
    return (m_expectation->who == Expectation::Who::Npc ? ""
                                                        : "for " + world.loaded().nameOf(m_actor) + ", ") +
           (reading.facts.empty() ? "it was false" : joined(reading.facts, "; "));
}

std::string Referee::describeShortfall(const World& world, const Observers& observers) const
{
    const Actor& actor = world.state().actors[m_actor];
    const std::string& name = world.loaded().nameOf(m_actor);
    if (m_probe)
        return describeCondition(world, observers);
    if (m_zone == nullptr)
        return fmt::format("{} was {}in {}", name, actor.machine->isActive(m_state) ? "still " : "",
                           actor.machine->describeState());
    return fmt::format(
        "{} was at {}, {} outside it", name, footingOf(m_actor, world),
        formatRounded(distanceOutside(*world.loaded().level, *m_zone, actor.walker.position())));
}

void Referee::fail(const World& world, const std::string& actual)
{
    m_failure = {world.loaded().nameOf(m_actor), world.tick(), describe(*m_expectation),
                 fmt::format("at {}, {}", timeOf(world), actual), m_expectation->origin};
}

} // namespace waywright
