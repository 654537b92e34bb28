#include "core/level/places.h"
#include "core/runtime/world_impl.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/moving.h"
#include "core/simulation/scenery.h"
#include "core/worlds/worlds.h"

#include <fmt/format.h>

namespace waywright::runtime {

namespace {

Report reportOf(const World::Impl& world, const Result<void>& outcome)
{
    if (!outcome)
        world.game->log.remember(outcome.error().toString());
    return {outcome.has_value(), outcome ? "" : outcome.error().toString()};
}

World::Pose poseForGame(const World::Impl& world, const Walker::Pose& pose)
{
    const waywright::Level& level = *world.loaded().level;
    const glm::dmat3& toEngine = world.loadedExport().toEngine;
    return {toGame(exactPlaceOf(level, pose.position)), headingAt(level, pose.position, pose.facing),
            toGame(toEngine * pose.position), toGame(glm::normalize(toEngine * pose.facing))};
}

/// With its place in the form that a scenario of this level has.
Input inputTo(const World::Impl& world, Input::Kind kind, const Vec3& place)
{
    const waywright::Level& level = *world.loaded().level;
    Input input{.kind = kind, .to = {place.x, place.y, level.hasVoxels() ? place.z : 0}};
    input.spellPlaceAs(level.traits().placeStyle);
    return input;
}

bool give(World::Impl& world, Entity entity, const Input& input)
{
    return world.command(entity, [&world, input](EntityId id) {
        QueuedInput queued{id, input};
        queued.input.actor = world.loaded().roles[id].name;
        return queued;
    });
}

PathPoint::Move moveOf(const LoadedLevel& loaded, const Actor& actor, const Role& role)
{
    const MovePath::Move move = kindOf(*loaded.level).moveUnderWay(actor, role);
    const bool hasTeleported =
        move == MovePath::Move::Walk && actor.game.stride > leashOf(actor, role, loaded.tickRate) + 1;
    return hasTeleported ? PathPoint::Move::Teleport : static_cast<PathPoint::Move>(move);
}

} // namespace

Level World::level() const
{
    return Internals::handleOf<Level>(m_impl->level);
}

std::int64_t World::tick() const
{
    return m_impl->state().tick;
}

std::uint64_t World::hash() const
{
    return m_impl->state().hash();
}

void World::setThreads(int threads)
{
    m_impl->setThreads(threads);
}

// These two work on a copy of the handle, since a listener may well drop this one.

void World::step()
{
    const std::shared_ptr<Impl> world = m_impl;
    world->blend = 1;
    world->step();
}

int World::advance(double seconds)
{
    constexpr double longest = 3600;
    const std::shared_ptr<Impl> world = m_impl;
    if (!(seconds >= 0 && seconds <= longest)) {
        world->game->log.fault(fmt::format("advance takes 0 to {} seconds, not {}", longest, seconds));
        return 0;
    }
    if (const auto idle = world->checkIdle(); !idle) {
        world->game->log.fault("advance: " + idle.error().message);
        return 0;
    }
    // The margin forgives the rounding in thirty times a thirtieth.
    constexpr double margin = 1e-9;
    int ticks = 0;
    world->blend = 1;
    for (world->ticksDue += seconds * world->loaded().tickRate; world->ticksDue >= 1 - margin;) {
        --world->ticksDue;
        ticks += world->step() ? 1 : 0;
    }
    world->blend = world->isPaused() ? 1 : std::clamp(world->ticksDue, 0.0, 1.0);
    return ticks;
}

std::vector<Entity> World::entities() const
{
    std::vector<Entity> all;
    for (EntityId id = 0; id < std::ssize(m_impl->state().actors); ++id) {
        if (m_impl->state().isPresent(id))
            all.push_back(m_impl->entityOf(id));
    }
    return all;
}

Entity World::find(std::string_view name) const
{
    return m_impl->find(name);
}

bool World::contains(Entity entity) const
{
    return m_impl->memberOf(entity) != nullptr;
}

std::optional<Npc> World::npc(Entity entity) const
{
    const Impl::Member* member = m_impl->memberOf(entity);
    if (member == nullptr)
        std::ignore = m_impl->idOf(entity);
    return member != nullptr && member->npc ? std::optional(Internals::handleOf<Npc>(member->npc))
                                            : std::nullopt;
}

World::Pose World::pose(Entity entity) const
{
    const EntityId id = m_impl->idOf(entity);
    if (id == nobody)
        return {};
    const Actor& actor = m_impl->state().actors[id];
    Walker::Pose pose{actor.walker.position(), actor.walker.facing()};
    const std::optional<Walker::Pose>& before = m_impl->memberOf(entity)->poseBefore;
    const double leash = leashOf(actor, m_impl->loaded().roles[id], m_impl->loaded().tickRate);
    // Nobody is drawn halfway through a teleport.
    if (m_impl->blend < 1 && before && !actor.walker.gamesPose() &&
        glm::distance(before->position, pose.position) <= leash + 1) {
        pose.position = glm::mix(before->position, pose.position, m_impl->blend);
        if (glm::dot(before->facing, pose.facing) > -0.99)
            pose.facing = glm::normalize(glm::mix(before->facing, pose.facing, m_impl->blend));
    }
    return poseForGame(*m_impl, pose);
}

double World::health(Entity entity) const
{
    return healthOf(m_impl->loaded(), m_impl->state(), m_impl->idOf(entity));
}

bool World::crouches(Entity entity) const
{
    const EntityId id = m_impl->idOf(entity);
    return m_impl->state().isPresent(id) && m_impl->state().actors[id].crouches();
}

std::string World::occupiedPlace(Entity entity) const
{
    const EntityId id = m_impl->idOf(entity);
    const auto held =
        m_impl->state().isPresent(id) ? m_impl->state().actors[id].tactics.occupancy : std::nullopt;
    const int place = held && held->isThere ? m_impl->loaded().placeNamed(held->place) : -1;
    return place >= 0 ? m_impl->loaded().places[place].source.name : std::string();
}

bool World::setHealth(Entity entity, double health)
{
    return m_impl->assign(entity, symbolOf("health"), health);
}

bool World::setPose(Entity entity, Vec3 at, double facing, bool sneaks)
{
    return m_impl->command(entity, [=](EntityId id) { return PoseChange{id, fromGame(at), facing, sneaks}; });
}

bool World::release(Entity entity)
{
    return m_impl->command(entity, [](EntityId id) { return Release{{id}}; });
}

World::Intent World::intent(Entity entity) const
{
    // A little faster than it is steered, so that a body which has fallen behind catches up.
    constexpr double catchingUp = 1.25;
    const EntityId id = m_impl->idOf(entity);
    if (id == nobody)
        return {};
    const Actor& actor = m_impl->state().actors[id];
    const Role& role = m_impl->loaded().roles[id];
    const double tickRate = m_impl->loaded().tickRate;
    const bool isSteered = actor.machine || actor.walker.status() == Walker::Status::Walking ||
                           actor.walker.status() == Walker::Status::Arrived;
    const Walker::Pose target =
        isSteered ? actor.walker.steeredPose() : Walker::Pose{actor.walker.position(), actor.walker.facing()};
    const PathPoint::Move move = moveOf(m_impl->loaded(), actor, role);
    glm::dvec3 velocity = move == PathPoint::Move::Teleport
                              ? glm::dvec3(0)
                              : (target.position - actor.walker.position()) * tickRate;
    if (const double fastest = catchingUp * std::max(actor.game.stride * tickRate, role.agent.speed);
        glm::length(velocity) > fastest)
        velocity *= fastest / glm::length(velocity);
    return {toGame(m_impl->loadedExport().toEngine * velocity), poseForGame(*m_impl, target), move};
}

bool World::sendTo(Entity entity, Vec3 place)
{
    return give(*m_impl, entity, inputTo(*m_impl, Input::Kind::Send, place));
}

bool World::walk(Entity entity, double heading, bool sneaks)
{
    return give(*m_impl, entity,
                {.kind = Input::Kind::Walk, .heading = std::fmod(heading, 360), .sneaks = sneaks});
}

bool World::stand(Entity entity, bool sneaks)
{
    return give(*m_impl, entity, {.kind = Input::Kind::Stand, .sneaks = sneaks});
}

bool World::hold(Entity entity, int run, int climb, bool jumps)
{
    return give(*m_impl, entity,
                {.kind = Input::Kind::Hold,
                 .run = std::clamp(run, -1, 1),
                 .climb = std::clamp(climb, -1, 1),
                 .jumps = jumps});
}

bool World::throwNoise(Entity entity, Vec3 place)
{
    return give(*m_impl, entity, inputTo(*m_impl, Input::Kind::Throw, place));
}

bool World::attack(Entity entity)
{
    return give(*m_impl, entity, {.kind = Input::Kind::Attack});
}

bool World::tell(Entity entity, std::string_view event)
{
    m_impl->fromGame(Value(event)); // So that listeners get its name.
    return m_impl->checkEventName(event) &&
           give(*m_impl, entity, {.kind = Input::Kind::Tell, .name = std::string(event)});
}

bool World::setDoorOpen(std::string_view door, bool isOpen)
{
    return m_impl->command(QueuedInput{
        nobody, {.kind = isOpen ? Input::Kind::Open : Input::Kind::Close, .actor = std::string(door)}});
}

bool World::addBuilding(const Building& building)
{
    Input input = inputTo(*m_impl, Input::Kind::Build, building.at);
    input.actor = building.name;
    input.heading = building.facing;
    input.size = {building.length, building.height, building.width};
    return m_impl->command(QueuedInput{nobody, input});
}

bool World::removeStructure(std::string_view name)
{
    return m_impl->command(QueuedInput{nobody, {.kind = Input::Kind::Remove, .actor = std::string(name)}});
}

Entity World::spawn(const Spawn& spawn)
{
    constexpr std::size_t lastWaypoint = 1000000;
    return m_impl->spawn(
        {.name = spawn.name,
         .behavior = spawn.behavior,
         .agent = spawn.agent,
         .team = spawn.team,
         .at = fromGame(spawn.at),
         .facing = std::fmod(spawn.facing, 360),
         .route = spawn.route,
         .firstWaypoint = static_cast<int>(std::min(spawn.firstWaypoint, lastWaypoint)) + 1});
}

bool World::despawn(Entity entity)
{
    return m_impl->despawn(entity);
}

bool World::setThinkInterval(Entity entity, int ticks)
{
    return m_impl->command(entity, [ticks](EntityId id) { return ThinkRate{id, ticks}; });
}

bool World::addObstacle(const Obstacle& obstacle)
{
    return m_impl->command(Prop{.name = obstacle.name,
                                .at = fromGame(obstacle.at),
                                .size = fromGame(obstacle.size),
                                .rotation = fromGame(obstacle.rotation),
                                .blocksSight = obstacle.blocksSight,
                                .blocksSound = obstacle.blocksSound});
}

bool World::removeObstacle(std::string_view name)
{
    return m_impl->command(ObstacleRemoval{std::string(name)});
}

bool World::fillVoxels(Vec3 from, Vec3 to, int material)
{
    if (material < 0 || material > mostMaterials)
        return m_impl->game->log.fault(fmt::format("this level has no material with the id {}", material));
    const VoxelScale& scale = m_impl->loaded().level->scale;
    return m_impl->command(
        VoxelFill{CellBox::spanning(scale.voxelAt(fromGame(from)), scale.voxelAt(fromGame(to))),
                  static_cast<MaterialId>(material)});
}

bool World::addRoad(std::string_view name, const std::vector<Vec3>& points, double cost)
{
    Structure road = Structure::ofKind(Structure::Kind::Road);
    road.name = name;
    road.cost = cost;
    for (const Vec3& point : points)
        road.points.emplace_back(point.x, point.y);
    return m_impl->command(road);
}

void World::onTransition(std::function<void(const Transition&)> listener)
{
    m_impl->listeners.transition = std::move(listener);
}

void World::onEvent(std::function<void(const Event&)> listener)
{
    m_impl->listeners.event = std::move(listener);
}

void World::onHit(std::function<void(const Hit&)> listener)
{
    m_impl->listeners.hit = std::move(listener);
}

std::string World::save() const
{
    return m_impl->save();
}

Report World::restore(std::string_view saved)
{
    return reportOf(*m_impl, m_impl->restore(saved));
}

Report World::startRecording(const std::filesystem::path& file)
{
    return reportOf(*m_impl, m_impl->startRecording(file));
}

Report World::listen(const ListenOptions& options)
{
    return reportOf(*m_impl,
                    m_impl->listen({options.name, {}, options.address, options.port, options.isWatchOnly}));
}

void World::stopListening()
{
    m_impl->stopListening();
}

bool World::isAttached() const
{
    return m_impl->isAttached();
}

bool World::isPaused() const
{
    return m_impl->isPaused();
}

Report World::stopRecording()
{
    return reportOf(*m_impl, m_impl->stopRecording());
}

} // namespace waywright::runtime
