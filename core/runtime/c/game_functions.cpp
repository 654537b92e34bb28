#include "core/runtime/c/handles.h"

#include <charconv>

using namespace waywright::c_api;

namespace {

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

WwNpc* newHandleOf(std::optional<ww::Npc> npc)
{
    auto* handle = handleOf<WwNpc>(std::move(npc));
    if (handle != nullptr)
        ww::Internals::of<ww::Npc>(*handle)->handleInC = handle;
    return handle;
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
    wwGameOnActionOwning(game, name, action, data, nullptr);
}

void wwGameOnSense(WwGame* game, const char* name, int type, WwFunction sense, void* data)
{
    wwGameOnSenseOwning(game, name, type, sense, data, nullptr);
}

void wwGameOnStateLeft(WwGame* game, WwStateLeft function, void* data)
{
    wwGameOnStateLeftOwning(game, function, data, nullptr);
}

void wwGameOnActionOwning(WwGame* game, const char* name, WwFunction action, void* data, WwDestroy destroy)
{
    const auto wrapped = [action, held = owned(data, destroy)](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        action(&handle, held.get());
    };
    game->onAction(std::string(viewOfC(name)), action != nullptr ? ww::Game::Action(wrapped) : nullptr);
}

void wwGameOnSenseOwning(WwGame* game, const char* name, int type, WwFunction sense, void* data,
                         WwDestroy destroy)
{
    const auto wrapped = [sense, held = owned(data, destroy)](const ww::Call& call) {
        WwCall handle{call, {call.npc()}};
        sense(&handle, held.get());
        return handle.answer;
    };
    game->onSense(std::string(viewOfC(name)), static_cast<ww::Value::Type>(type),
                  sense != nullptr ? ww::Game::Sense(wrapped) : nullptr);
}

void wwGameOnStateLeftOwning(WwGame* game, WwStateLeft function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Npc& npc, const std::string& path) {
        WwNpc standIn{npc};
        function(knownHandleOf(npc, &standIn), lasting(path), held.get());
    };
    game->onStateLeft(function != nullptr ? ww::Game::StateLeft(wrapped) : nullptr);
}

void wwGameOnTeamVariable(WwGame* game, WwTeamVariableSet function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Npc& npc, const std::string& name,
                                                                 const ww::Value& value) {
        WwNpc standIn{npc};
        const WwValue given = toC(value);
        function(knownHandleOf(npc, &standIn), lasting(name), &given, held.get());
    };
    game->onTeamVariable(function != nullptr ? ww::Game::TeamVariableSet(wrapped) : nullptr);
}

void wwGameOnRayCast(WwGame* game, WwRayCast function, void* data, WwDestroy destroy)
{
    const auto wrapped = [function, held = owned(data, destroy)](ww::Vec3 from, ww::Vec3 to,
                                                                 ww::Level::Passing passing) {
        double fraction = 0;
        const char* name = nullptr;
        return function(toC(from), toC(to), static_cast<int>(passing), &fraction, &name, held.get())
                   ? std::optional(ww::Game::RayHit{fraction, std::string(viewOfC(name))})
                   : std::nullopt;
    };
    game->onRayCast(function != nullptr ? ww::Game::RayCast(wrapped) : nullptr);
}

void wwGameOnLog(WwGame* game, WwLogListener listener, void* data, WwDestroy destroy)
{
    const auto wrapped = [listener, held = owned(data, destroy)](const ww::Game::LogLine& line) {
        listener(line.isFault, line.text.c_str(), line.entity.id, held.get());
    };
    game->onLog(listener != nullptr ? ww::Log::Listener(wrapped) : nullptr);
}

const char* wwGameLastFault(const WwGame* game)
{
    thread_local std::string latest;
    return (latest = game->lastFault()).c_str();
}

bool wwGameLoadFrom(WwGame* game, const char* folder, WwFileReader reader, void* data, bool allowsMissing,
                    const char** message)
{
    using enum ww::Game::Missing;
    const auto read = [=](const std::string& path) {
        WwFile file;
        return reader != nullptr && reader(path.c_str(), &file, data) ? std::move(file.bytes) : std::nullopt;
    };
    return toC(game->load(std::string(viewOfC(folder)), read, allowsMissing ? Allow : Refuse), message);
}

void wwFileGive(WwFile* file, const char* bytes, int size)
{
    file->bytes = size > 0 ? std::string(bytes, size) : std::string();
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
    const char* leased = ww::Internals::of<ww::Game>(*game)->names.leasedNameOf(entity);
    return leased != nullptr ? leased : lasting(game->nameOf({entity}));
}

const char* wwGameConfig(const WwGame* game, const char* path)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    return node ? lasting(node.text()) : nullptr;
}

const char* wwGameConfigKey(const WwGame* game, const char* path, int index)
{
    const ww::Node node = nodeAt(*game, viewOfC(path));
    if (!hasIndex(node, index))
        return nullptr;
    const std::string key = node[static_cast<std::size_t>(index)].key();
    return lasting(key.empty() ? std::to_string(index) : key);
}

WwNpc* wwCallNpc(WwCall* call)
{
    return knownHandleOf(call->npc, &call->npc);
}

const char* wwCallName(const WwCall* call)
{
    return lasting(call->call.name());
}

const char* wwCallState(const WwCall* call)
{
    return lasting(call->call.state());
}

WwValue wwCallArgument(const WwCall* call, const char* parameter)
{
    return toC(call->call[viewOfC(parameter)]);
}

WwValue wwCallArgumentAt(const WwCall* call, int index)
{
    return toC(call->call[static_cast<std::size_t>(index)]);
}

double* wwCallMemory(const WwCall* call)
{
    return call->call.memory();
}

void wwCallAnswer(WwCall* call, const WwValue* answer)
{
    call->answer = fromC(*answer);
}

void wwCallReport(const WwCall* call, int status)
{
    call->call.report(
        static_cast<ww::Call::Status>(status == WwSucceeded || status == WwRunning ? status : WwFailed));
}

bool wwCallDatum(const WwCall* call, int index, WwDatum* datum)
{
    const ww::EventData data = call->call.data();
    if (!hasIndex(data, index))
        return false;
    *datum = {lasting(data[index].first), toC(data[index].second)};
    return true;
}

WwValue wwCallStandard(const WwCall* call, const char* name, const WwValue* arguments, int count)
{
    std::vector<ww::Value> given(std::max(count, 0));
    for (int index = 0; index < count; ++index)
        given[index] = fromC(arguments[index]);
    return toC(name != nullptr ? call->call.standard(name, given) : call->call.standard());
}

void wwCallExplain(const WwCall* call, const char* reason)
{
    call->call.explain(std::string(viewOfC(reason)));
}

WwNpc* wwNpcNew(const WwGame* game, const char* name, const char* behavior)
{
    return newHandleOf(game->spawn(viewOfC(name), viewOfC(behavior)));
}

WwNpc* wwNpcFromSpawn(const WwGame* game, const WwLevel* level, const char* name)
{
    return newHandleOf(game->spawn(*level, viewOfC(name)));
}

void wwNpcFree(WwNpc* npc)
{
    if (npc == nullptr || ww::Internals::of<ww::Npc>(*npc)->ownedHandleInC)
        return;
    ww::Internals::of<ww::Npc>(*npc)->handleInC = nullptr;
    delete npc;
}

int wwNpcEntity(const WwNpc* npc)
{
    return npc->entity().id;
}

const char* wwNpcBehavior(const WwNpc* npc)
{
    return lasting(npc->behavior());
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
    return lasting(npc->state());
}

const char* wwNpcLeaf(const WwNpc* npc, int index)
{
    const std::vector<std::string> leaves = npc->leaves();
    return hasIndex(leaves, index) ? lasting(leaves[index]) : nullptr;
}

bool wwNpcIsIn(const WwNpc* npc, const char* path)
{
    return npc->isIn(viewOfC(path));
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

void wwNpcSend(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position)
{
    wwNpcSendWithData(npc, event, sender, lifetime, position, nullptr, 0);
}

void wwNpcSendWithData(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position,
                       const WwDatum* carried, int count)
{
    ww::Event sent{std::string(viewOfC(event)), {sender}, lifetime, fromC(position)};
    for (int index = 0; index < count; ++index)
        sent.data.emplace_back(viewOfC(carried[index].name), fromC(carried[index].value));
    npc->send(sent);
}

int wwNpcSave(WwNpc* npc, char* bytes, int room)
{
    return copyIfItFits(npc->save(), bytes, room);
}

bool wwNpcRestore(WwNpc* npc, const char* bytes, int size)
{
    return size > 0 && npc->restore({bytes, static_cast<std::size_t>(size)});
}

void wwNpcSetUserData(WwNpc* npc, void* data)
{
    npc->setUserData(data);
}

void* wwNpcUserData(const WwNpc* npc)
{
    return npc->userData();
}

WwLevel* wwLevelOpen(const WwGame* game, const char* name)
{
    return handleOf<WwLevel>(game->openLevel(viewOfC(name)));
}

void wwLevelFree(WwLevel* level)
{
    delete level;
}

const char* wwLevelName(const WwLevel* level)
{
    return lasting(level->name());
}

int wwLevelKind(const WwLevel* level)
{
    return static_cast<int>(level->kind());
}

bool wwLevelSpawn(const WwLevel* level, int index, WwSpawn* spawn)
{
    const std::vector<ww::Spawn> spawns = level->spawns();
    if (!hasIndex(spawns, index))
        return false;
    const ww::Spawn& wanted = spawns[index];
    *spawn = {lasting(wanted.name),  lasting(wanted.behavior),
              lasting(wanted.agent), lasting(wanted.team),
              lasting(wanted.route), static_cast<int>(wanted.firstWaypoint),
              toC(wanted.at),        wanted.facing};
    return true;
}

bool wwLevelWaypoint(const WwLevel* level, const char* route, int index, WwWaypoint* waypoint)
{
    const auto found = level->route(viewOfC(route));
    if (!found || !hasIndex(found->waypoints, index))
        return false;
    const ww::Waypoint& wanted = found->waypoints[index];
    *waypoint = {toC(wanted.at), wanted.wait, wanted.face.has_value(), wanted.face.value_or(0),
                 lasting(wanted.event)};
    return true;
}

int wwLevelRouteMode(const WwLevel* level, const char* route)
{
    const auto found = level->route(viewOfC(route));
    return found ? static_cast<int>(found->mode) : -1;
}

int wwLevelStandingPlacesNear(const WwLevel* level, WwVec3 place, double range, const char* agent,
                              const char* team, WwVec3* places, int room)
{
    const std::vector<ww::Vec3> found =
        level->standingPlacesNear(fromC(place), range, travellerOfC(agent, team));
    for (int index = 0; index < room && hasIndex(found, index); ++index)
        places[index] = toC(found[index]);
    return static_cast<int>(found.size());
}

bool wwLevelIsClear(const WwLevel* level, WwVec3 from, double fromHeight, WwVec3 to, double toHeight,
                    int passing)
{
    return level->isClear(fromC(from), fromHeight, fromC(to), toHeight,
                          static_cast<ww::Level::Passing>(passing));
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

double wwLevelVoxelSize(const WwLevel* level)
{
    return level->voxelSize();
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

WwVec3 wwLevelToDirection(const WwLevel* level, WwVec3 place, double heading)
{
    return toC(level->toDirection(fromC(place), heading));
}

double wwLevelToHeading(const WwLevel* level, WwVec3 place, WwVec3 direction)
{
    return level->toHeading(fromC(place), fromC(direction));
}

WwPath* wwPathFind(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent, const char* team)
{
    return new WwPath{level->findPath(fromC(from), fromC(to), travellerOfC(agent, team))};
}

WwPath* wwPathFindPartial(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent, const char* team)
{
    return new WwPath{level->findPartialPath(fromC(from), fromC(to), travellerOfC(agent, team))};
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

bool wwPathPoint(const WwPath* path, int index, WwPathPoint* point)
{
    if (!hasIndex(path->points, index))
        return false;
    const ww::PathPoint& wanted = path->points[index];
    *point = {toC(wanted.at), static_cast<int>(wanted.move), wanted.endsMove, wanted.seconds};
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
