#include "core/simulation/world.h"

#include "core/base/named.h"
#include "core/behavior/compiler.h"
#include "core/behavior/inheritance.h"
#include "core/level/level_checks.h"
#include "core/level/places.h"
#include "core/simulation/planet/building.h"
#include "core/simulation/side/side_motion.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/tape/tape.h"
#include "core/simulation/terrain.h"

namespace waywright {
namespace {

std::shared_ptr<const SegmentGrid> edgesOfSolids(const Level& level)
{
    std::vector<FlatSegment> edges;
    for (const SideShape& shape : level.shapes) {
        if (shape.kind == SideShape::Kind::Solid)
            std::ranges::copy(segmentsOf(shape.rings), std::back_inserter(edges));
    }
    return std::make_shared<const SegmentGrid>(std::move(edges));
}

void furnish(World& world)
{
    for (const Zone& zone : world.level->zones) {
        world.zones[symbolOf(zone.name)] = &zone;
        if (!zone.event.empty())
            world.zonesWithEvents.push_back(&zone);
        world.texts.try_emplace(symbolOf(zone.event), zone.event);
    }
    std::vector<Prop> fixed;
    std::vector<Prop> doors;
    std::vector<bool> isOpen;
    for (const Prop& prop : world.level->props) {
        (prop.door ? doors : fixed).push_back(prop);
        if (prop.door)
            isOpen.push_back(prop.door->startsOpen);
    }
    std::vector<std::pair<const Navigator*, Symbol>> passages;
    for (Role& role : world.roles) {
        const bool hasKey =
            std::ranges::any_of(doors, [&](const Prop& door) { return role.isAdmittedBy(door); });
        const std::pair passage(role.navigator.get(), hasKey ? role.team : Symbol::Empty);
        role.passage = static_cast<int>(std::ranges::find(passages, passage) - passages.begin());
        if (role.passage == std::ssize(passages))
            passages.push_back(passage);
    }
    world.fixedProps = PropSet(std::move(fixed));
    if (world.level->isSideView)
        world.solidEdges = edgesOfSolids(*world.level);
    world.firstScenery = world.level->planet ? firstSceneryOfPlanet(world)
                                             : Scenery::build(world, std::move(doors), std::move(isOpen));
}

void collectTexts(World& world)
{
    const auto add = [&](const std::string& text) { world.texts.try_emplace(symbolOf(text), text); };
    add(std::string(hitEvent));
    add(std::string(noiseEvent));
    for (const std::string_view event : mishapEvents)
        add(std::string(event));
    for (const Role& role : world.roles) {
        if (role.program)
            world.texts.insert(role.program->texts.begin(), role.program->texts.end());
        if (role.program)
            std::ranges::for_each(role.program->statePaths, add);
        for (const Variable& variable : role.spawn->variables) {
            if (const auto* text = std::get_if<std::string>(&variable.value))
                add(*text);
        }
    }
    for (const Route& route : world.level->routes) {
        for (const Waypoint& waypoint : route.waypoints)
            add(waypoint.event);
    }
}

} // namespace

std::pair<std::int64_t, std::int64_t> Role::stay() const
{
    if (track == nullptr)
        return {0, std::numeric_limits<std::int64_t>::max()};
    return {track->firstTick(), track->lastTick};
}

EntityId World::idOf(std::string_view name) const
{
    const auto found = ids.find(name);
    return found == ids.end() ? nobody : found->second;
}

Value World::valueOf(const Literal& literal) const
{
    const auto* entity = std::get_if<EntityName>(&literal);
    return entity != nullptr ? Value::ofEntity(idOf(entity->name)) : waywright::valueOf(literal);
}

Literal World::literalOf(const Value& value) const
{
    return waywright::literalOf(value, texts, [this](EntityId entity) { return nameOf(entity); });
}

Result<std::shared_ptr<const World>> buildWorld(const Project& project, const std::string& levelName,
                                                NavigatorCache& navigators, Progress* progress)
{
    auto world = std::make_shared<World>(
        World{.tickRate = project.settings.tickRate, .level = project.levels.at(levelName)});
    const Level& level = *world->level;
    Problems problems;
    checkLevel(level, project, problems);
    SharedByName<Program> programs;
    for (const Spawn& spawn : level.spawns) {
        if (const Behavior* behavior = project.findBehavior(spawn.behavior);
            behavior && !programs.contains(spawn.behavior))
            programs[spawn.behavior] = compileInProject(*behavior, project, problems);
    }
    if (const Problem* problem = firstError(problems))
        return failure(problem->error);

    world->terrain = level.planet ? &planetTerrain() : level.isSideView ? &sideTerrain() : &voxelTerrain();
    for (const Route& route : level.routes) {
        world->routes[symbolOf(route.name)] = &route;
        for (const Waypoint& waypoint : route.waypoints)
            world->waypoints[&route].push_back(worldPointOf(level, waypoint.at));
    }
    for (const Spawn& spawn : level.spawns) {
        Role role{.spawn = &spawn,
                  .agent = project.settings.findAgent(level.agentOf(spawn)).value(),
                  .program = programs[spawn.behavior],
                  .route = findNamed(level.routes, spawn.route),
                  .team = symbolOf(spawn.team)};
        const auto alike = std::ranges::find_if(
            world->roles, [&](const Role& other) { return other.agent.name == role.agent.name; });
        role.navigator = alike != world->roles.end() ? alike->navigator
                                                     : navigators.doorlessNavigatorFor(level, role.agent);
        if (!role.navigator->prepare({Algorithm::AStar}, progress) ||
            (role.agent.search != Agent::Search::AStar &&
             !role.navigator->prepare({Algorithm::AnyAngle}, progress)))
            return failure({}, "cancelled");
        const CompiledVariable* health =
            role.program ? findNamed(role.program->variables, "health") : nullptr;
        if (health != nullptr && typeOf(health->initial) == Type::Number)
            role.health = health;
        world->ids[spawn.name] = static_cast<EntityId>(world->roles.size());
        world->roles.push_back(std::move(role));
    }
    furnish(*world);
    world->vocabulary = vocabularyOf(project.settings);
    for (const DeclaredSense& sense : project.settings.senses) {
        world->declaredSenses.push_back(world->valueOf(sense.value));
        world->texts.try_emplace(symbolOf(formatLiteral(sense.value)), formatLiteral(sense.value));
    }
    world->player = world->idOf(playerName);
    collectTexts(*world);
    return world;
}

std::shared_ptr<const Program> compileInProject(const Behavior& behavior, const Project& project,
                                                Problems& problems)
{
    const std::size_t known = problems.size();
    const Behavior resolved = resolve(behavior, project.library, problems);
    // What follows from a missing parent would only bury the cause.
    if (problems.size() > known)
        return nullptr;
    return compile(resolved, vocabularyOf(project.settings), project.settings.tickRate, problems);
}

} // namespace waywright
