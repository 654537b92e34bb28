#include "core/debugger/scenarios/keeping.h"

#include "core/base/named.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/level/input_checks.h"
#include "core/level/places.h"

namespace waywright {
namespace {

/// The first tick in each state and zone.
struct FirstVisits {
    std::map<int, std::int64_t> states;
    std::map<std::string, std::int64_t> zones;
    bool hasFallen = false;

    void look(const World& world, EntityId id)
    {
        const Actor& actor = world.state().actors[id];
        for (const int state : actor.machine ? actor.machine->activeStates() : std::vector<int>())
            states.try_emplace(state, world.tick());
        for (const Zone& zone : world.loaded().level->zones) {
            if (isWithin(*world.loaded().level, zone, actor.walker.position()) ||
                actor.sweep.enters(zone, *world.loaded().level->ground))
                zones.try_emplace(zone.name, world.tick());
        }
        hasFallen |= !(healthOf(world.loaded(), world.state(), id) > 0);
    }
};

void suggestFor(const Role& role, const FirstVisits& visits, double tickRate, double seconds,
                std::vector<Expectation>& into)
{
    using enum Expectation::Kind;
    constexpr double spare = 1.2;
    const std::string& npc = role.spawn->name;
    const auto first = std::ssize(into);
    const auto expectBy = [&](Expectation::Kind kind, const std::string& what, std::int64_t tick) {
        if (tick > 0)
            into.push_back(
                {.npc = npc,
                 .kind = kind,
                 .what = {what},
                 .within = std::min(seconds, std::ceil(static_cast<double>(tick) / tickRate * spare))});
    };
    for (const auto& [state, tick] : visits.states)
        expectBy(Enters, role.program->statePaths[state], tick);
    for (const auto& [zone, tick] : visits.zones)
        expectBy(Reaches, zone, tick);
    std::ranges::stable_sort(into.begin() + first, into.end(), {}, &Expectation::within);
    for (int state = 1; role.program && state < std::ssize(role.program->states); ++state) {
        const int parent = role.program->states[state].parent;
        if (!visits.states.contains(state) && (parent == Program::global || visits.states.contains(parent)))
            into.push_back({npc, NeverEnters, {role.program->statePaths[state]}});
    }
    const CompiledVariable* hiding = role.program ? findNamed(role.program->variables, "health") : nullptr;
    if (!visits.hasFallen && hiding == role.health)
        into.push_back({npc, Always, {"health > 0"}});
}

} // namespace

Scenario scenarioOf(const Run& run)
{
    const std::int64_t ticks = std::max<std::int64_t>(run.farthestTick(), 1);
    Scenario scenario{.level = {run.loaded().level->name},
                      .seed = run.seed(),
                      .seconds = std::ceil(static_cast<double>(ticks) / run.loaded().tickRate)};
    const auto refusals = refusalsOf(run.inputs(), *run.loaded().level);
    for (std::size_t i = 0; i < refusals.size(); ++i) {
        if (!refusals[i])
            scenario.inputs.push_back(run.inputs()[i]);
    }
    std::erase_if(scenario.inputs, [&](const Input& input) {
        const EntityId actor = run.loaded().idOf(input.actor);
        return input.tick > ticks || (actor == nobody && !input.isForDoor()) ||
               (input.kind == Input::Kind::Tell &&
                std::ranges::count(
                    eventsAwaited(run.loaded().roles[actor].program.get(), *run.loaded().level),
                    input.name) == 0);
    });
    return scenario;
}

std::vector<Expectation> suggestExpectations(const Scenario& scenario, World start,
                                             const std::vector<EntityId>& npcs, Progress* progress)
{
    const LoadedLevel& loaded = start.loaded();
    const std::int64_t last = loaded.ticksIn(scenario.seconds);
    start.setInputs(scenario.inputs);
    std::vector<FirstVisits> visits(npcs.size());
    for (; start.tick() <= last && proceed(progress, start.tick(), last); start.step()) {
        for (std::size_t i = 0; i < npcs.size(); ++i)
            visits[i].look(start, npcs[i]);
    }
    std::vector<Expectation> expectations;
    for (std::size_t i = 0; i < npcs.size(); ++i)
        suggestFor(loaded.roles[npcs[i]], visits[i], loaded.tickRate, scenario.seconds, expectations);
    return expectations;
}

} // namespace waywright
