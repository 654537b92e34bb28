#include "core/simulation/planet/building.h"

#include "core/base/named.h"
#include "core/level/input_checks.h"
#include "core/navigation/planet/footprints.h"
#include "core/simulation/planet/land_steps.h"
#include "core/simulation/turn.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// The boxes that stop sight and sound. Those of `earlier` are kept for the structures that still stand.
PropSet solidsOf(const std::vector<Structure>& structures, const Planet& planet, const PropSet& earlier)
{
    std::multimap<std::string_view, const Obb*> known;
    for (std::size_t i = 0; i < earlier.props().size(); ++i)
        known.emplace(earlier.props()[i].name, &earlier.boxes()[i]);
    std::vector<Prop> props;
    std::vector<Obb> boxes;
    for (const Structure& structure : structures) {
        const auto [first, last] = known.equal_range(structure.name);
        if (first == last)
            std::ranges::copy(boxesOf(structure, planet), std::back_inserter(boxes));
        std::for_each(first, last, [&](const auto& entry) { boxes.push_back(*entry.second); });
        props.resize(boxes.size(),
                     {.name = structure.name, .blocksSound = structure.kind != Structure::Kind::Tree});
    }
    return {std::move(props), std::move(boxes)};
}

void changeStructures(const World& world, SimulationState& state, std::vector<Structure> structures)
{
    Scenery scenery{.closed = solidsOf(structures, *world.level->planet, state.scenery->closed)};
    for (std::size_t passage = 0; passage < state.scenery->navigators.size(); ++passage) {
        const auto& latest = dynamic_cast<const PlanetNavigator&>(*state.scenery->navigators[passage]);
        const auto& first = dynamic_cast<const PlanetNavigator&>(*world.firstScenery->navigators[passage]);
        LandSource source = latest.source();
        source.structures = structures;
        // Built now, so that what the next is made from never depends on who has asked for a path.
        scenery.navigators.emplace_back(std::make_shared<PlanetNavigator>(source, &latest))
            ->prepare({}, nullptr);
        scenery.navigatorsForHistory.push_back(std::make_shared<PlanetNavigator>(std::move(source), &first));
    }
    scenery.structures = std::make_shared<std::vector<Structure>>(std::move(structures));
    state.scenery = std::make_shared<Scenery>(std::move(scenery));
    ++state.structureChanges;
}

/// The first of the living who stands in it, or nearer to it than the agent's radius.
EntityId occupantOf(const Structure& building, const World& world, const SimulationState& state)
{
    // In radians: more than the land mesh adds against rounding.
    constexpr double margin = 1e-5;
    std::map<double, Footprints> byRadius;
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        const auto [known, isNew] = byRadius.try_emplace(world.roles[id].agent.radius);
        if (isNew) {
            const LandSource source{world.level->planet, {building}, known->first};
            known->second = Footprints::ofStructures(source, source.clearance() + margin);
        }
        if (healthOf(world, state, id) > 0 && known->second.at(state.actors[id].walker.position()))
            return id;
    }
    return nobody;
}

/// One that is steered lays its own path on every tick.
bool hasErrand(const Actor& actor)
{
    return actor.order.plannedGoal && !actor.steering;
}

} // namespace

std::shared_ptr<const Scenery> firstSceneryOfPlanet(const World& world)
{
    const Level& level = *world.level;
    Scenery scenery{.closed = solidsOf(level.structures, *level.planet, {}),
                    .structures = {world.level, &level.structures}};
    for (const Role& role : world.roles) {
        if (role.passage == std::ssize(scenery.navigators))
            scenery.navigators.push_back(role.navigator);
    }
    scenery.navigatorsForHistory = scenery.navigators;
    return std::make_shared<Scenery>(std::move(scenery));
}

std::vector<std::string> structureNamesIn(const SimulationState& state)
{
    std::vector<std::string> names = namesOf(state.waitingBuildings);
    if (state.scenery->structures)
        std::ranges::copy(namesOf(*state.scenery->structures), std::back_inserter(names));
    return names;
}

void applyStructureInput(const World& world, SimulationState& state, const Input& input,
                         Happenings* happenings)
{
    if (input.kind == Input::Kind::Build) {
        const Structure& building = state.waitingBuildings.emplace_back(buildingOf(input));
        if (const EntityId occupant = occupantOf(building, world, state); occupant != nobody)
            noteOfLevel(
                happenings, state.tick,
                fmt::format("{} waits until {} is out of its way", building.name, world.nameOf(occupant)));
        return;
    }
    noteOfLevel(happenings, state.tick, input.actor + " was removed");
    if (findNamed(state.waitingBuildings, input.actor) != nullptr) {
        eraseNamed(state.waitingBuildings, input.actor);
        return;
    }
    std::vector<Structure> structures = *state.scenery->structures;
    eraseNamed(structures, input.actor);
    changeStructures(world, state, std::move(structures));
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        if (const Actor& actor = state.actors[id];
            hasErrand(actor) && actor.walker.status() != Walker::Status::Arrived)
            Turn(world, state, id, happenings).plan(actor.order.goal);
    }
}

void raiseBuildings(const World& world, SimulationState& state, Happenings* happenings)
{
    std::vector<Structure> raised;
    for (Structure& building : std::exchange(state.waitingBuildings, {}))
        (occupantOf(building, world, state) == nobody ? raised : state.waitingBuildings)
            .push_back(std::move(building));
    if (raised.empty())
        return;
    std::vector<Structure> structures = *state.scenery->structures;
    for (const Structure& building : raised) {
        structures.push_back(building);
        noteOfLevel(happenings, state.tick,
                    fmt::format("{} was built at {}", building.name,
                                formatDegrees(directionAt(building.points.front()))));
    }
    changeStructures(world, state, std::move(structures));
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        const Turn turn(world, state, id, happenings);
        const Walker& walker = turn.actor().walker;
        if (!hasErrand(turn.actor()) || walker.status() != Walker::Status::Walking)
            continue;
        std::vector<glm::dvec3> path{walker.position()};
        std::ranges::copy(walker.pathAhead(), std::back_inserter(path));
        if (turn.navigator()->isObstructed(path))
            turn.plan(turn.actor().order.goal);
    }
}

} // namespace waywright
