#include "core/runtime/c/handles.h"
#include "core/runtime/world_impl.h"

using namespace waywright::c_api;

namespace {

WwPose poseInC(const ww::World::Pose& pose)
{
    return {toC(pose.at), pose.facing, toC(pose.position), toC(pose.forward)};
}

std::string textOfC(const char* text)
{
    return std::string(viewOfC(text));
}

/// Empty for a null listener, whose data it still lets go of.
template <typename Told, typename Listener, typename Tell>
std::function<void(const Told&)> listenerOfC(Listener listener, void* data, WwDestroy destroy, Tell tell)
{
    std::function<void(const Told&)> wrapped = [=, held = owned(data, destroy)](const Told& told) {
        tell(listener, told, held.get());
    };
    return listener != nullptr ? wrapped : nullptr;
}

} // namespace

WwWorld* wwWorldOpen(WwGame* game, const char* level, uint64_t seed)
{
    auto* world = handleOf<WwWorld>(game->openWorld(viewOfC(level), seed));
    if (world != nullptr)
        ww::Internals::of<ww::World>(*world)->handleInC = world;
    return world;
}

WwWorld* wwCallWorld(const WwCall* call)
{
    const std::optional<ww::World> world = call->call.world();
    return world ? static_cast<WwWorld*>(ww::Internals::of(*world)->handleInC) : nullptr;
}

void wwWorldFree(WwWorld* world)
{
    if (world != nullptr)
        ww::Internals::of<ww::World>(*world)->handleInC = nullptr;
    delete world;
}

WwLevel* wwWorldLevel(const WwWorld* world)
{
    return new WwLevel{world->level()};
}

int64_t wwWorldTick(const WwWorld* world)
{
    return world->tick();
}

uint64_t wwWorldHash(const WwWorld* world)
{
    return world->hash();
}

void wwWorldSetThreads(WwWorld* world, int threads)
{
    world->setThreads(threads);
}

void wwWorldStep(WwWorld* world)
{
    world->step();
}

int wwWorldAdvance(WwWorld* world, double seconds)
{
    return world->advance(seconds);
}

int wwWorldEntities(const WwWorld* world, int* entities, int room)
{
    const std::vector<ww::Entity> all = world->entities();
    const auto count = static_cast<int>(all.size());
    for (int index = 0; index < std::min(room, count); ++index)
        entities[index] = all[index].id;
    return count;
}

int wwWorldFind(const WwWorld* world, const char* name)
{
    return world->find(viewOfC(name)).id;
}

bool wwWorldContains(const WwWorld* world, int entity)
{
    return world->contains({entity});
}

WwNpc* wwWorldNpc(const WwWorld* world, int entity)
{
    const std::optional<ww::Npc> npc = world->npc({entity});
    return npc ? knownHandleOf(*npc, nullptr) : nullptr;
}

WwPose wwWorldPose(const WwWorld* world, int entity)
{
    return poseInC(world->pose({entity}));
}

double wwWorldHealth(const WwWorld* world, int entity)
{
    return world->health({entity});
}

bool wwWorldCrouches(const WwWorld* world, int entity)
{
    return world->crouches({entity});
}

const char* wwWorldOccupiedPlace(const WwWorld* world, int entity)
{
    return lasting(world->occupiedPlace({entity}));
}

bool wwWorldSetHealth(WwWorld* world, int entity, double health)
{
    return world->setHealth({entity}, health);
}

bool wwWorldSetPose(WwWorld* world, int entity, WwVec3 at, double facing, bool sneaks)
{
    return world->setPose({entity}, fromC(at), facing, sneaks);
}

bool wwWorldRelease(WwWorld* world, int entity)
{
    return world->release({entity});
}

WwIntent wwWorldIntent(const WwWorld* world, int entity)
{
    const ww::World::Intent intent = world->intent({entity});
    return {toC(intent.velocity), poseInC(intent.target), static_cast<int>(intent.move)};
}

bool wwWorldSendTo(WwWorld* world, int entity, WwVec3 place)
{
    return world->sendTo({entity}, fromC(place));
}

bool wwWorldWalk(WwWorld* world, int entity, double heading, bool sneaks)
{
    return world->walk({entity}, heading, sneaks);
}

bool wwWorldStand(WwWorld* world, int entity, bool sneaks)
{
    return world->stand({entity}, sneaks);
}

bool wwWorldHold(WwWorld* world, int entity, int run, int climb, bool jumps)
{
    return world->hold({entity}, run, climb, jumps);
}

bool wwWorldThrowNoise(WwWorld* world, int entity, WwVec3 place)
{
    return world->throwNoise({entity}, fromC(place));
}

bool wwWorldAttack(WwWorld* world, int entity)
{
    return world->attack({entity});
}

bool wwWorldTell(WwWorld* world, int entity, const char* event)
{
    return world->tell({entity}, viewOfC(event));
}

bool wwWorldSetDoorOpen(WwWorld* world, const char* door, bool isOpen)
{
    return world->setDoorOpen(viewOfC(door), isOpen);
}

bool wwWorldAddBuilding(WwWorld* world, const char* name, WwVec3 at, double facing, double length,
                        double width, double height)
{
    return world->addBuilding({textOfC(name), fromC(at), facing, length, width, height});
}

bool wwWorldRemoveStructure(WwWorld* world, const char* name)
{
    return world->removeStructure(viewOfC(name));
}

int wwWorldSpawn(WwWorld* world, const WwSpawn* spawn)
{
    const ww::Spawn given{textOfC(spawn->name),  textOfC(spawn->behavior),
                          textOfC(spawn->agent), textOfC(spawn->team),
                          fromC(spawn->at),      spawn->facing,
                          textOfC(spawn->route), static_cast<std::size_t>(std::max(spawn->firstWaypoint, 0))};
    return world->spawn(given).id;
}

bool wwWorldDespawn(WwWorld* world, int entity)
{
    return world->despawn({entity});
}

bool wwWorldSetThinkInterval(WwWorld* world, int entity, int ticks)
{
    return world->setThinkInterval({entity}, ticks);
}

bool wwWorldAddObstacle(WwWorld* world, const char* name, WwVec3 at, WwVec3 size, WwVec3 rotation,
                        bool blocksSight, bool blocksSound)
{
    return world->addObstacle(
        {textOfC(name), fromC(at), fromC(size), fromC(rotation), blocksSight, blocksSound});
}

bool wwWorldRemoveObstacle(WwWorld* world, const char* name)
{
    return world->removeObstacle(viewOfC(name));
}

bool wwWorldFillVoxels(WwWorld* world, WwVec3 from, WwVec3 to, int material)
{
    return world->fillVoxels(fromC(from), fromC(to), material);
}

bool wwWorldAddRoad(WwWorld* world, const char* name, const WwVec3* points, int count, double cost)
{
    std::vector<ww::Vec3> line(std::max(count, 0));
    for (int index = 0; index < count; ++index)
        line[index] = fromC(points[index]);
    return world->addRoad(viewOfC(name), line, cost);
}

void wwWorldOnTransition(WwWorld* world, WwTransitionListener listener, void* data, WwDestroy destroy)
{
    world->onTransition(listenerOfC<ww::World::Transition>(
        listener, data, destroy, [](auto tell, const auto& taken, void* held) {
            tell(taken.npc.id, taken.from.c_str(), taken.to.c_str(), held);
        }));
}

void wwWorldOnEvent(WwWorld* world, WwEventListener listener, void* data, WwDestroy destroy)
{
    world->onEvent(
        listenerOfC<ww::Event>(listener, data, destroy, [](auto tell, const auto& event, void* held) {
            tell(event.name.c_str(), event.sender.id, toC(event.position), held);
        }));
}

void wwWorldOnEventWithData(WwWorld* world, WwEventDataListener listener, void* data, WwDestroy destroy)
{
    world->onEvent(
        listenerOfC<ww::Event>(listener, data, destroy, [](auto tell, const ww::Event& event, void* held) {
            std::vector<WwDatum> carried;
            carried.reserve(event.data.size());
            for (const auto& [name, value] : event.data)
                carried.push_back({name.c_str(), toC(value)});
            tell(event.name.c_str(), event.sender.id, toC(event.position), carried.data(),
                 static_cast<int>(carried.size()), held);
        }));
}

void wwWorldOnHit(WwWorld* world, WwHitListener listener, void* data, WwDestroy destroy)
{
    world->onHit(
        listenerOfC<ww::World::Hit>(listener, data, destroy, [](auto tell, const auto& hit, void* held) {
            tell(hit.attacker.id, hit.target.id, hit.damage, hit.healthLeft, held);
        }));
}

int wwWorldSave(const WwWorld* world, char* bytes, int room)
{
    return copyIfItFits(world->save(), bytes, room);
}

bool wwWorldRestore(WwWorld* world, const char* bytes, int size, const char** message)
{
    return toC(world->restore({bytes, static_cast<std::size_t>(std::max(size, 0))}), message);
}

bool wwWorldStartRecording(WwWorld* world, const char* file, const char** message)
{
    return toC(world->startRecording(pathOfC(file)), message);
}

bool wwWorldStopRecording(WwWorld* world, const char** message)
{
    return toC(world->stopRecording(), message);
}

bool wwWorldListen(WwWorld* world, const char* name, bool isWatchOnly, const char* address, int port,
                   const char** message)
{
    return toC(world->listen({textOfC(name), isWatchOnly, textOfC(address), port}), message);
}

void wwWorldStopListening(WwWorld* world)
{
    world->stopListening();
}

bool wwWorldIsAttached(const WwWorld* world)
{
    return world->isAttached();
}

bool wwWorldIsPaused(const WwWorld* world)
{
    return world->isPaused();
}
