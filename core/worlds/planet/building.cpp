#include "core/worlds/planet/building.h"

#include "core/base/named.h"
#include "core/level/input_checks.h"
#include "core/simulation/turn.h"
#include "core/worlds/planet/land_steps.h"
#include "core/worlds/planet/navigation/footprints.h"
#include "core/worlds/planet/planet_ground.h"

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

void changeStructures(const LoadedLevel& loaded, WorldState& state, std::vector<Structure> structures)
{
    Scenery draft = *state.scenery;
    draft.structures = std::make_shared<std::vector<Structure>>(std::move(structures));
    state.scenery = rebuiltOnPlanet(loaded, std::move(draft));
}

/// The first of the living who stands in it, or nearer to it than the agent's radius.
EntityId occupantOf(const Structure& building, const LoadedLevel& loaded, const WorldState& state)
{
    // In radians: more than the land mesh adds against rounding.
    constexpr double margin = 1e-5;
    std::map<double, Footprints> byRadius;
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        const auto [known, isNew] = byRadius.try_emplace(loaded.roles[id].agent.radius);
        if (isNew) {
            const LandSource source{planetIn(*loaded.level), {building}, known->first};
            known->second = Footprints::ofStructures(source, source.clearance() + margin);
        }
        if (healthOf(loaded, state, id) > 0 && known->second.at(state.actors[id].walker.position()))
            return id;
    }
    return nobody;
}

/// One that is steered lays its own path on every tick.
bool hasErrand(const Actor& actor)
{
    return actor.isPresent && actor.order.plannedGoal && !actor.control.steering;
}

} // namespace

std::shared_ptr<const Scenery> rebuiltOnPlanet(const LoadedLevel& loaded, Scenery draft)
{
    draft.closed = solidsOf(*draft.structures, *planetIn(*loaded.level), draft.closed);
    for (std::size_t index = 0; index < loaded.passages.size(); ++index) {
        const std::shared_ptr<const Navigator>& first = loaded.passages[index].navigator;
        if (index == draft.navigators.size()) {
            draft.navigators.push_back(first);
            draft.navigatorsForHistory.push_back(first);
        }
        const auto& latest = static_cast<const PlanetNavigator&>(*draft.navigators[index]);
        if (latest.source().structures == *draft.structures)
            continue;
        LandSource source = latest.source();
        source.structures = *draft.structures;
        // Built now, so that what the next is made from never depends on who has asked for a path.
        auto navigator = std::make_shared<PlanetNavigator>(source, &latest);
        navigator->prepare({}, nullptr);
        draft.navigators[index] = std::move(navigator);
        draft.navigatorsForHistory[index] = std::make_shared<PlanetNavigator>(
            std::move(source), static_cast<const PlanetNavigator*>(first.get()));
    }
    draft.doorless = draft.navigators;
    return std::make_shared<Scenery>(std::move(draft));
}

void applyStructureInput(const LoadedLevel& loaded, WorldState& state, const Input& input,
                         Happenings* happenings)
{
    if (input.kind == Input::Kind::Build) {
        const Structure& building = state.waitingStructures.emplace_back(buildingOf(input));
        if (const EntityId occupant = occupantOf(building, loaded, state); occupant != nobody)
            noteOfLevel(
                happenings, state.tick,
                fmt::format("{} waits until {} is out of its way", building.name, loaded.nameOf(occupant)));
        return;
    }
    noteOfLevel(happenings, state.tick, input.actor + " was removed");
    if (findNamed(state.waitingStructures, input.actor) != nullptr) {
        eraseNamed(state.waitingStructures, input.actor);
        return;
    }
    std::vector<Structure> structures = *state.scenery->structures;
    eraseNamed(structures, input.actor);
    changeStructures(loaded, state, std::move(structures));
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        if (const Actor& actor = state.actors[id];
            hasErrand(actor) && actor.walker.status() != Walker::Status::Arrived)
            Turn(loaded, state, id, happenings).plan(actor.order.goal);
    }
}

void raiseBuildings(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
{
    std::vector<Structure> raised;
    for (Structure& building : std::exchange(state.waitingStructures, {}))
        (occupantOf(building, loaded, state) == nobody ? raised : state.waitingStructures)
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
    changeStructures(loaded, state, std::move(structures));
    const bool hasNewRoad = std::ranges::count(raised, Structure::Kind::Road, &Structure::kind) > 0;
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        const Turn turn(loaded, state, id, happenings);
        const Walker& walker = turn.actor().walker;
        turn.actor().crowd.wayBack.stray();
        if (!hasErrand(turn.actor()) || walker.status() != Walker::Status::Walking)
            continue;
        std::vector<glm::dvec3> path{walker.position()};
        std::ranges::copy(walker.pathAhead(), std::back_inserter(path));
        if (hasNewRoad || landOf(*turn.navigator()).isObstructed(path))
            turn.plan(turn.actor().order.goal);
    }
}

} // namespace waywright
