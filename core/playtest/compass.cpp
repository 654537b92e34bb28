#include "core/playtest/compass.h"

#include "core/debugger/scenarios/haunts.h"
#include "core/level/places.h"
#include "core/simulation/wayfinding.h"

namespace waywright {
namespace {

constexpr int noWay = 1000;
constexpr double almostOne = 0.99;

/// From 0 up to 1.
double missAt(double distance)
{
    constexpr double halfway = 20;
    return distance / (distance + halfway);
}

/// Whether `state` is active once `target` has been entered.
bool isEnteredWith(const Program& program, int target, int state)
{
    if (program.contains(state, target))
        return true;
    if (!program.contains(target, state))
        return false;
    const int parent = program.states[state].parent;
    return (program.states[parent].isParallel || program.states[parent].initial == state) &&
           isEnteredWith(program, target, parent);
}

std::vector<int> stepsAfterEach(const Program& program, int goal)
{
    const std::vector<CompiledTransition>& transitions = program.transitions;
    std::vector<int> steps(transitions.size(), noWay);
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        for (std::size_t first = 0; first < transitions.size(); ++first) {
            const int target = transitions[first].target;
            if (target == CompiledTransition::previous)
                continue;
            int fewest = isEnteredWith(program, target, goal) ? 0 : noWay;
            for (std::size_t next = 0; next < transitions.size(); ++next) {
                if (isEnteredWith(program, target, transitions[next].source))
                    fewest = std::min(fewest, steps[next] + 1);
            }
            hasChanged |= std::exchange(steps[first], fewest) != fewest;
        }
    }
    return steps;
}

double missOfTransition(const CompiledTransition& transition, EntityId actor, const World& world)
{
    const LoadedLevel& loaded = world.loaded();
    double miss = almostOne;
    if (transition.event != Symbol::Empty) {
        for (const Zone* zone : loaded.zonesWithEvents) {
            if (symbolOf(zone->event) == transition.event)
                miss = std::min(
                    miss, missAt(distanceOutside(*loaded.level, *zone,
                                                 world.state().actors[loaded.player].walker.position())));
        }
    } else if (transition.when >= 0) {
        const Reading reading =
            weighCondition(*world.state().actors[actor].machine, transition.when, world.previewOf(actor));
        miss = reading.isTrue ? 0 : std::min(miss, reading.margin);
    }
    return miss;
}

double shareOfRun(std::int64_t ticks, const JudgedRun& run)
{
    return static_cast<double>(ticks) / static_cast<double>(run.lastTick() + 1);
}

} // namespace

Compass::Compass(const Quest& quest) : m_aim(quest.aim)
{
    for (const JudgedRun::Jury& jury : quest.start.juries()) {
        for (const Referee& referee : jury) {
            const std::pair key(quest.start.world().loaded().roles[referee.actor()].program.get(),
                                referee.state());
            if (referee.state() >= 0 && !m_stepsAfter.contains(key))
                m_stepsAfter[key] = stepsAfterEach(*key.first, key.second);
        }
    }
}

Bearing Compass::read(const JudgedRun& run) const
{
    return m_aim == Aim::Pass ? towardPassing(run) : m_aim == Aim::Fail ? towardFailing(run) : Bearing();
}

Bearing Compass::towardPassing(const JudgedRun& run) const
{
    Bearing bearing{.awaitsNothing = true};
    std::int64_t begins = run.lastTick();
    for (const JudgedRun::Jury& jury : run.juries()) {
        if (run.hasHeld(jury) || !jury.front().expectation().isAwaited())
            continue;
        double least = HUGE_VAL;
        double sum = 0;
        for (const Referee& referee : jury) {
            const double miss = referee.isOpenAt(run.tick()) ? 1 + missOf(referee, run) : 0;
            sum += miss;
            least = miss > 0 ? std::min(least, miss) : least;
        }
        bearing.miss += jury.front().expectation().who == Expectation::Who::Any ? least : sum;
        bearing.awaitsNothing = false;
        begins = std::min(begins, jury.front().firstTick());
    }
    bearing.ticksToWait = std::max<std::int64_t>(begins - run.tick(), 0);
    bearing.miss += shareOfRun(bearing.ticksToWait, run);
    return bearing;
}

Bearing Compass::towardFailing(const JudgedRun& run) const
{
    Bearing bearing{.miss = noWay};
    for (const JudgedRun::Jury& jury : run.juries()) {
        if (run.hasHeld(jury))
            continue;
        for (const Referee& referee : jury) {
            if (!referee.isOpenAt(run.tick()))
                continue;
            const bool isAwaited = referee.expectation().isAwaited();
            const std::int64_t wait =
                std::max<std::int64_t>((isAwaited ? run.lastTick() : referee.firstTick()) - run.tick(), 0);
            if (const double miss = shareOfRun(wait, run) + (isAwaited ? 0.5 : missOf(referee, run));
                miss < bearing.miss)
                bearing = {miss, wait};
        }
    }
    return bearing;
}

double Compass::missOf(const Referee& referee, const JudgedRun& run) const
{
    using enum Expectation::Kind;
    const World& world = run.world();
    const Level& level = *world.loaded().level;
    const Actor& actor = world.state().actors[referee.actor()];
    const auto shareLeft = [&](std::int64_t ticks) {
        return 1 - static_cast<double>(ticks) / (referee.patience() + 1);
    };
    switch (referee.expectation().kind) {
    case Enters:
    case NeverEnters: return missOfState(referee, world);
    case Leaves: return referee.stay() >= 0 ? shareLeft(referee.stay()) : 1 + missOfState(referee, world);
    case Reaches:
        // Coming near to a locked door is no progress, and would draw the search away from the key.
        return isShutOff(referee, world)
                   ? almostOne
                   : missAt(distanceOutside(level, referee.zone(), actor.walker.position()));
    case Always:
    case Eventually: return run.observers().marginOf(*referee.probe(), referee.actor(), world);
    case NeverStuck: return shareLeft(actor.ticksStuck);
    case NeverSeenBy: {
        double miss = 1;
        for (const EntityId watcher : referee.watchers())
            miss = std::min(miss, missAt(distanceBetween(level, actor.walker.position(),
                                                         world.state().actors[watcher].walker.position())));
        return miss;
    }
    default: return 1;
    }
}

bool Compass::isShutOff(const Referee& referee, const World& world) const
{
    const std::vector<bool>& isOpen = world.state().scenery->isOpen;
    if (isOpen.empty())
        return false;
    const std::scoped_lock lock(m_mutex);
    const auto [known, isNew] = m_isShutOff.try_emplace({referee.zone().name, referee.actor(), isOpen});
    if (isNew) {
        const SensePreview actor = world.previewOf(referee.actor());
        const glm::dvec3 spawn = worldPointOf(actor.level(), actor.role().spawn->at);
        const std::optional<glm::dvec3> goal = standingPointIn(referee.zone(), actor);
        known->second = !goal || !findPathAsAgent(*actor.navigator(), actor.role().agent, spawn, *goal).found;
    }
    return known->second;
}

double Compass::missOfState(const Referee& referee, const World& world) const
{
    constexpr double farthest = 20;
    const Machine& machine = *world.state().actors[referee.actor()].machine;
    const std::vector<int>& steps = m_stepsAfter.at({&machine.program(), referee.state()});
    double miss = farthest;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (const CompiledTransition& transition = machine.program().transitions[index];
            steps[index] < miss && machine.isActive(transition.source))
            miss = std::min(miss, steps[index] + missOfTransition(transition, referee.actor(), world));
    }
    return miss;
}

} // namespace waywright
