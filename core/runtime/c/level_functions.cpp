#include "core/runtime/c/handles.h"

using namespace waywright::c_api;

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

bool wwLevelPlace(const WwLevel* level, int index, WwPlace* place)
{
    const std::vector<ww::Place> places = level->places();
    if (!hasIndex(places, index))
        return false;
    const ww::Place& wanted = places[index];
    *place = {lasting(wanted.name), toC(wanted.at), wanted.facing.has_value(), wanted.facing.value_or(0),
              wanted.capacity};
    return true;
}

const char* wwLevelPlaceTag(const WwLevel* level, int place, int index)
{
    const std::vector<ww::Place> places = level->places();
    return hasIndex(places, place) && hasIndex(places[place].tags, index) ? lasting(places[place].tags[index])
                                                                          : nullptr;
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
