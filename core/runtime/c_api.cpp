#include "waywright/runtime.h"
#include "waywright/runtime_c.h"

#include <algorithm>
#include <charconv>

namespace ww = waywright::runtime;

struct WwGame : ww::Game {};
struct WwLevel : ww::Level {};
struct WwNpc : ww::Npc {};
struct WwPath : ww::Path {};
struct WwRecorder : ww::Recorder {};

struct WwCall {
    const ww::Call& call;
    WwNpc npc;
    ww::Value answer;
};

namespace {

static_assert(WwEntity == static_cast<int>(ww::Value::Type::Entity));
static_assert(WwFly == static_cast<int>(ww::PathPoint::Move::Fly));
static_assert(WwOnce == static_cast<int>(ww::Route::Mode::Once));
static_assert(WwSideView == static_cast<int>(ww::Level::Kind::SideView));

std::string_view viewOfC(const char* text)
{
    return text != nullptr ? text : "";
}

std::filesystem::path pathOfC(const char* text)
{
    const std::string_view bytes = viewOfC(text);
    return std::u8string(bytes.begin(), bytes.end());
}

/// Keeps text for the caller.
const char* lent(std::string text)
{
    thread_local std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

ww::Vec3 fromC(const WwVec3& point)
{
    return {point.x, point.y, point.z};
}

WwVec3 toC(const ww::Vec3& point)
{
    return {point.x, point.y, point.z};
}

ww::Value fromC(const WwValue& value)
{
    switch (value.type) {
    case WwNumber: return value.number;
    case WwBoolean: return value.boolean;
    case WwText: return value.text;
    case WwPosition: return fromC(value.position);
    case WwEntity: return ww::Entity{value.entity};
    default: return {};
    }
}

WwValue toC(const ww::Value& value)
{
    return {static_cast<int>(value.type()),
            value.entity().id,
            value.boolean(),
            value.number(),
            toC(value.position()),
            value.type() == ww::Value::Type::Text ? lent(value.text()) : ""};
}

bool toC(const ww::Report& report, const char** message)
{
    if (message != nullptr)
        *message = lent(report.message);
    return report.succeeded;
}

template <typename Handle, typename Wrapped>
Handle* handleOf(std::optional<Wrapped> wrapped)
{
    return wrapped ? new Handle{std::move(*wrapped)} : nullptr;
}

ww::Node nodeAt(const ww::Game& game, std::string_view path)
{
    ww::Node node = game.config();
    while (!path.empty()) {
        const std::string_view key = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), key.size() + 1));
        std::size_t index = 0;
        const bool isIndex =
            !key.empty() && node[index].key().empty() &&
            std::from_chars(key.data(), key.data() + key.size(), index).ptr == key.data() + key.size();
        node = isIndex ? node[index] : node[key];
    }
    return node;
}

template <typename Items>
bool hasIndex(const Items& items, int index)
{
    return index >= 0 && static_cast<std::size_t>(index) < items.size();
}

} // namespace

WwGame* wwGameNew()
{
    return new WwGame;
}

void wwGameFree(WwGame* game)
{
    delete game;
}

void wwGameOnAction(WwGame* game, const char* name, WwFunction action, void* data)
{
    const auto wrapped = [action, data](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        action(&handle, data);
    };
    game->onAction(std::string(viewOfC(name)), action != nullptr ? ww::Game::Action(wrapped) : nullptr);
}

void wwGameOnSense(WwGame* game, const char* name, int type, WwFunction sense, void* data)
{
    const auto wrapped = [sense, data](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        sense(&handle, data);
        return handle.answer;
    };
    game->onSense(std::string(viewOfC(name)), static_cast<ww::Value::Type>(type),
                  sense != nullptr ? ww::Game::Sense(wrapped) : nullptr);
}

void wwGameOnStateLeft(WwGame* game, WwStateLeft function, void* data)
{
    const auto wrapped = [function, data](ww::Npc& npc, const std::string& path) {
        WwNpc handle{npc};
        function(&handle, path.c_str(), data);
    };
    game->onStateLeft(function != nullptr ? ww::Game::StateLeft(wrapped) : nullptr);
}

bool wwGameLoad(WwGame* game, const char* folder, bool allowsMissing, const char** message)
{
    using enum ww::Game::Missing;
    return toC(game->load(pathOfC(folder), allowsMissing ? Allow : Refuse), message);
}

bool wwGameHasExportChanged(const WwGame* game)
{
    return game->hasExportChanged();
}

double wwGameTickRate(const WwGame* game)
{
    return game->tickRate();
}

int wwGameEntity(const WwGame* game, const char* name)
{
    return game->entity(viewOfC(name)).id;
}

const char* wwGameNameOf(const WwGame* game, int entity)
{
    return lent(game->nameOf({entity}));
}

const char* wwGameConfig(const WwGame* game, const char* path)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    return node ? lent(node.text()) : nullptr;
}

const char* wwGameConfigKey(const WwGame* game, const char* path, int index)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    if (!hasIndex(node, index))
        return nullptr;
    const std::string key = node[static_cast<std::size_t>(index)].key();
    return lent(key.empty() ? std::to_string(index) : key);
}

WwNpc* wwCallNpc(WwCall* call)
{
    return &call->npc;
}

const char* wwCallName(const WwCall* call)
{
    return call->call.name().c_str();
}

const char* wwCallState(const WwCall* call)
{
    return call->call.state().c_str();
}

WwValue wwCallArgument(const WwCall* call, const char* parameter)
{
    return toC(call->call[viewOfC(parameter)]);
}

double* wwCallMemory(const WwCall* call)
{
    return call->call.memory();
}

void wwCallAnswer(WwCall* call, const WwValue* answer)
{
    call->answer = fromC(*answer);
}

WwNpc* wwNpcNew(const WwGame* game, const char* name, const char* behavior)
{
    return handleOf<WwNpc>(game->spawn(viewOfC(name), viewOfC(behavior)));
}

WwNpc* wwNpcFromSpawn(const WwGame* game, const WwLevel* level, const char* name)
{
    return handleOf<WwNpc>(game->spawn(*level, viewOfC(name)));
}

void wwNpcFree(WwNpc* npc)
{
    delete npc;
}

int wwNpcEntity(const WwNpc* npc)
{
    return npc->entity().id;
}

void wwNpcStart(WwNpc* npc)
{
    npc->start();
}

void wwNpcTick(WwNpc* npc)
{
    npc->tick();
}

const char* wwNpcState(const WwNpc* npc)
{
    return lent(npc->state());
}

bool wwNpcHasStopped(const WwNpc* npc)
{
    return npc->hasStopped();
}

WwValue wwNpcVariable(const WwNpc* npc, const char* name)
{
    return toC(npc->variable(viewOfC(name)));
}

bool wwNpcSetVariable(WwNpc* npc, const char* name, const WwValue* value)
{
    return npc->setVariable(viewOfC(name), fromC(*value));
}

void wwNpcSend(WwNpc* npc, const char* event, int sender, WwVec3 position, double lifetime)
{
    npc->send({std::string(viewOfC(event)), {sender}, fromC(position), lifetime});
}

WwLevel* wwLevelOpen(const WwGame* game, const char* name)
{
    return handleOf<WwLevel>(game->level(viewOfC(name)));
}

void wwLevelFree(WwLevel* level)
{
    delete level;
}

int wwLevelKind(const WwLevel* level)
{
    return static_cast<int>(level->kind());
}

bool wwLevelSpawn(const WwLevel* level, int index, WwSpawn* spawn)
{
    thread_local ww::Spawn kept;
    std::vector<ww::Spawn> spawns = level->spawns();
    if (!hasIndex(spawns, index))
        return false;
    kept = std::move(spawns[index]);
    *spawn = {kept.name.c_str(),  kept.behavior.c_str(),
              kept.agent.c_str(), kept.team.c_str(),
              kept.route.c_str(), static_cast<int>(kept.firstWaypoint),
              toC(kept.at),       kept.facing};
    return true;
}

bool wwLevelWaypoint(const WwLevel* level, const char* route, int index, WwWaypoint* waypoint)
{
    const auto found = level->route(viewOfC(route));
    if (!found || !hasIndex(found->waypoints, index))
        return false;
    const ww::Waypoint& wanted = found->waypoints[index];
    *waypoint = {toC(wanted.at), wanted.wait, wanted.face.has_value(), wanted.face.value_or(0),
                 lent(wanted.event)};
    return true;
}

int wwLevelRouteMode(const WwLevel* level, const char* route)
{
    const auto found = level->route(viewOfC(route));
    return found ? static_cast<int>(found->mode) : -1;
}

bool wwLevelHasLineOfSight(const WwLevel* level, WwVec3 from, WwVec3 to, double height)
{
    return level->hasLineOfSight(fromC(from), fromC(to), height);
}

double wwLevelDistance(const WwLevel* level, WwVec3 from, WwVec3 to)
{
    return level->distance(fromC(from), fromC(to));
}

bool wwLevelIsInZone(const WwLevel* level, const char* zone, WwVec3 place)
{
    return level->isInZone(viewOfC(zone), fromC(place));
}

int wwLevelVoxelAt(const WwLevel* level, int x, int y, int z)
{
    return level->voxelAt(x, y, z);
}

bool wwLevelIsDoorOpen(const WwLevel* level, const char* door)
{
    return level->isDoorOpen(viewOfC(door));
}

bool wwLevelSetDoorOpen(WwLevel* level, const char* door, bool isOpen)
{
    return level->setDoorOpen(viewOfC(door), isOpen);
}

WwVec3 wwLevelToWorld(const WwLevel* level, WwVec3 place)
{
    return toC(level->toWorld(fromC(place)));
}

WwVec3 wwLevelToPlace(const WwLevel* level, WwVec3 point)
{
    return toC(level->toPlace(fromC(point)));
}

WwPath* wwPathFind(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent, const char* team)
{
    return new WwPath{
        level->findPath(fromC(from), fromC(to), {std::string(viewOfC(agent)), std::string(viewOfC(team))})};
}

void wwPathFree(WwPath* path)
{
    delete path;
}

const char* wwPathReason(const WwPath* path)
{
    return path->reason.c_str();
}

double wwPathCost(const WwPath* path)
{
    return path->cost;
}

bool wwPathPoint(const WwPath* path, int index, WwVec3* at, int* move)
{
    if (!hasIndex(path->points, index))
        return false;
    *at = toC(path->points[index].at);
    if (move != nullptr)
        *move = static_cast<int>(path->points[index].move);
    return true;
}

WwRecorder* wwRecorderNew(const WwLevel* level)
{
    return new WwRecorder{ww::Recorder(*level)};
}

void wwRecorderFree(WwRecorder* recorder)
{
    delete recorder;
}

bool wwRecorderAdd(WwRecorder* recorder, WwNpc* npc)
{
    return recorder->add(*npc);
}

void wwRecorderPlace(WwRecorder* recorder, int entity, WwVec3 at, double facing)
{
    recorder->place({entity}, fromC(at), facing);
}

bool wwRecorderNextTick(WwRecorder* recorder)
{
    return recorder->nextTick();
}

bool wwRecorderSave(const WwRecorder* recorder, const char* file, const char** message)
{
    return toC(recorder->save(pathOfC(file)), message);
}
