/* The runtime of runtime.h for C, and for any language that can call C. That header says what each function
 * does, and on which threads.
 *
 * Text is UTF-8. Text that the library gives stays valid for good, unless its function says otherwise. A
 * function that makes a handle gives NULL if it cannot, and each handle is freed by its own function, in any
 * order. Only those functions take a NULL handle. Later releases add functions, and change no function or
 * struct. */
#ifndef WAYWRIGHT_RUNTIME_C_H
#define WAYWRIGHT_RUNTIME_C_H

#include <stdbool.h>
#include <stdint.h>

#ifndef WAYWRIGHT_API
#if !defined(_WIN32)
#define WAYWRIGHT_API __attribute__((visibility("default")))
#elif defined(WAYWRIGHT_BUILDS_RUNTIME)
#define WAYWRIGHT_API __declspec(dllexport)
#else
#define WAYWRIGHT_API __declspec(dllimport)
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): C has only typedef. */
typedef struct WwGame WwGame;
typedef struct WwLevel WwLevel;
typedef struct WwNpc WwNpc;
typedef struct WwCall WwCall;
typedef struct WwPath WwPath;
typedef struct WwRecorder WwRecorder;
typedef struct WwWorld WwWorld;

enum { WwNothing, WwNumber, WwBoolean, WwText, WwPosition, WwEntity };
enum { WwWalk, WwJump, WwDrop, WwDropThrough, WwClimb, WwTeleport, WwFly };
enum { WwLoop, WwBackAndForth, WwOnce };
enum { WwVoxelLevel, WwPlanet, WwSideView };
enum { WwSight, WwSound, WwMovement };
enum { WwSucceeded, WwRunning, WwFailed };

typedef struct WwVec3 {
    double x, y, z;
} WwVec3;

/* Only the member that `type` names counts. */
typedef struct WwValue {
    int type;
    int entity; /* -1 is none. */
    bool boolean;
    double number;
    WwVec3 position;
    const char* text;
} WwValue;

/* One value that an event carries. */
typedef struct WwDatum {
    const char* name;
    WwValue value;
} WwDatum;

typedef struct WwSpawn {
    const char* name;
    const char* behavior;
    const char* agent;
    const char* team;
    const char* route;
    int firstWaypoint;
    WwVec3 at;
    double facing;
} WwSpawn;

typedef struct WwWaypoint {
    WwVec3 at;
    double wait;
    bool faces;
    double face;
    const char* event;
} WwWaypoint;

typedef struct WwPlace {
    const char* name;
    WwVec3 at;
    bool faces;
    double facing;
    int capacity;
} WwPlace;

typedef struct WwPathPoint {
    WwVec3 at;
    int move;
    bool endsMove;
    double seconds;
} WwPathPoint;

/* `data` is what was registered with the function, and must last as long as the game and its NPCs. A sense
 * answers with wwCallAnswer. */
typedef void (*WwFunction)(WwCall* call, void* data);
typedef void (*WwStateLeft)(WwNpc* npc, const char* path, void* data);
typedef void (*WwTeamVariableSet)(WwNpc* npc, const char* name, const WwValue* value, void* data);
/* Called once, with `data`, when the library is done with a function: after it has been replaced, or its game
 * and all that came from it have been freed. It may be NULL. */
typedef void (*WwDestroy)(void* data);

/* True if the ray meets something. It then sets `fraction`, and may set `name` to text that lasts until it is
 * next called. */
typedef bool (*WwRayCast)(WwVec3 from, WwVec3 to, int passing, double* fraction, const char** name,
                          void* data);

/* False if the file cannot be read. Otherwise it has called wwFileGive. */
typedef struct WwFile WwFile;
typedef bool (*WwFileReader)(const char* path, WwFile* file, void* data);

/* Text that a listener is given lasts until it returns. */
typedef void (*WwLogListener)(bool isFault, const char* text, int entity, void* data);
typedef void (*WwTransitionListener)(int npc, const char* from, const char* to, void* data);
typedef void (*WwEventListener)(const char* name, int sender, WwVec3 position, void* data);
typedef void (*WwEventDataListener)(const char* name, int sender, WwVec3 position, const WwDatum* carried,
                                    int count, void* data);
typedef void (*WwHitListener)(int attacker, int target, double damage, double healthLeft, void* data);

typedef struct WwPose {
    WwVec3 at;
    double facing;
    WwVec3 position;
    WwVec3 forward;
} WwPose;

typedef struct WwIntent {
    WwVec3 velocity;
    WwPose target;
    int move;
} WwIntent;

/* NOLINTEND(modernize-use-using) */

WAYWRIGHT_API WwGame* wwGameNew(void);
WAYWRIGHT_API void wwGameFree(WwGame* game);
WAYWRIGHT_API void wwGameOnAction(WwGame* game, const char* name, WwFunction action, void* data);
WAYWRIGHT_API void wwGameOnSense(WwGame* game, const char* name, int type, WwFunction sense, void* data);
WAYWRIGHT_API void wwGameOnStateLeft(WwGame* game, WwStateLeft function, void* data);
/* The same three, for `data` that the library is to let go of. */
WAYWRIGHT_API void wwGameOnActionOwning(WwGame* game, const char* name, WwFunction action, void* data,
                                        WwDestroy destroy);
WAYWRIGHT_API void wwGameOnSenseOwning(WwGame* game, const char* name, int type, WwFunction sense, void* data,
                                       WwDestroy destroy);
WAYWRIGHT_API void wwGameOnStateLeftOwning(WwGame* game, WwStateLeft function, void* data, WwDestroy destroy);
WAYWRIGHT_API void wwGameOnTeamVariable(WwGame* game, WwTeamVariableSet function, void* data,
                                        WwDestroy destroy);
WAYWRIGHT_API void wwGameOnRayCast(WwGame* game, WwRayCast function, void* data, WwDestroy destroy);
WAYWRIGHT_API void wwGameOnLog(WwGame* game, WwLogListener listener, void* data, WwDestroy destroy);
/* Why a function last gave NULL, false or nothing. It is valid until this thread asks again. */
WAYWRIGHT_API const char* wwGameLastFault(const WwGame* game);
/* `message`, unless it is NULL, receives a line for each fault, missing actions and senses included. It is
 * valid until this thread next calls a function that takes one. */
WAYWRIGHT_API bool wwGameLoad(WwGame* game, const char* folder, bool allowsMissing, const char** message);
WAYWRIGHT_API bool wwGameLoadFrom(WwGame* game, const char* folder, WwFileReader reader, void* data,
                                  bool allowsMissing, const char** message);
/* It copies the bytes. */
WAYWRIGHT_API void wwFileGive(WwFile* file, const char* bytes, int size);
WAYWRIGHT_API bool wwGameHasExportChanged(const WwGame* game);
WAYWRIGHT_API double wwGameTickRate(const WwGame* game);
WAYWRIGHT_API int wwGameEntity(const WwGame* game, const char* name);
/* For one from wwWorldSpawn, it is valid until that is despawned. */
WAYWRIGHT_API const char* wwGameNameOf(const WwGame* game, int entity);
/* A part of game.yaml, by keys and indices such as "levels/yard/props/0/name". NULL if it is missing. */
WAYWRIGHT_API const char* wwGameConfig(const WwGame* game, const char* path);
/* The key of an entry of a map, or the index of an item of a list. NULL past the last. */
WAYWRIGHT_API const char* wwGameConfigKey(const WwGame* game, const char* path, int index);

/* The handle that the game made, or that wwWorldNpc gives. */
WAYWRIGHT_API WwNpc* wwCallNpc(WwCall* call);
WAYWRIGHT_API const char* wwCallName(const WwCall* call);
WAYWRIGHT_API const char* wwCallState(const WwCall* call);
WAYWRIGHT_API WwValue wwCallArgument(const WwCall* call, const char* parameter);
/* Nothing past the last. */
WAYWRIGHT_API WwValue wwCallArgumentAt(const WwCall* call, int index);
/* Eight numbers, or NULL for a sense. */
WAYWRIGHT_API double* wwCallMemory(const WwCall* call);
WAYWRIGHT_API void wwCallAnswer(WwCall* call, const WwValue* answer);
WAYWRIGHT_API void wwCallReport(const WwCall* call, int status);
/* False past the last. */
WAYWRIGHT_API bool wwCallDatum(const WwCall* call, int index, WwDatum* datum);

/* NULL for a bare machine, and while the world is being opened. */
WAYWRIGHT_API WwWorld* wwCallWorld(const WwCall* call);
/* With a NULL `name` it is what the game has replaced, with the same arguments. */
WAYWRIGHT_API WwValue wwCallStandard(const WwCall* call, const char* name, const WwValue* arguments,
                                     int count);
WAYWRIGHT_API void wwCallExplain(const WwCall* call, const char* reason);

/* A NULL level is the start level. */
WAYWRIGHT_API WwWorld* wwWorldOpen(WwGame* game, const char* level, uint64_t seed);
WAYWRIGHT_API void wwWorldFree(WwWorld* world);
/* Free it with wwLevelFree. */
WAYWRIGHT_API WwLevel* wwWorldLevel(const WwWorld* world);
WAYWRIGHT_API int64_t wwWorldTick(const WwWorld* world);
WAYWRIGHT_API uint64_t wwWorldHash(const WwWorld* world);
WAYWRIGHT_API void wwWorldSetThreads(WwWorld* world, int threads);
WAYWRIGHT_API void wwWorldStep(WwWorld* world);
WAYWRIGHT_API int wwWorldAdvance(WwWorld* world, double seconds);
/* Writes up to `room` of them, and gives how many there are. */
WAYWRIGHT_API int wwWorldEntities(const WwWorld* world, int* entities, int room);
WAYWRIGHT_API int wwWorldFind(const WwWorld* world, const char* name);
WAYWRIGHT_API bool wwWorldContains(const WwWorld* world, int entity);
/* Always the same handle, which is the world's: it is valid until the NPC leaves it, and needs no freeing. */
WAYWRIGHT_API WwNpc* wwWorldNpc(const WwWorld* world, int entity);
WAYWRIGHT_API WwPose wwWorldPose(const WwWorld* world, int entity);
WAYWRIGHT_API double wwWorldHealth(const WwWorld* world, int entity);
WAYWRIGHT_API bool wwWorldSetHealth(WwWorld* world, int entity, double health);
WAYWRIGHT_API bool wwWorldCrouches(const WwWorld* world, int entity);
WAYWRIGHT_API const char* wwWorldOccupiedPlace(const WwWorld* world, int entity);
WAYWRIGHT_API bool wwWorldSetPose(WwWorld* world, int entity, WwVec3 at, double facing, bool sneaks);
WAYWRIGHT_API bool wwWorldRelease(WwWorld* world, int entity);
WAYWRIGHT_API WwIntent wwWorldIntent(const WwWorld* world, int entity);
WAYWRIGHT_API bool wwWorldSendTo(WwWorld* world, int entity, WwVec3 place);
WAYWRIGHT_API bool wwWorldWalk(WwWorld* world, int entity, double heading, bool sneaks);
WAYWRIGHT_API bool wwWorldStand(WwWorld* world, int entity, bool sneaks);
WAYWRIGHT_API bool wwWorldHold(WwWorld* world, int entity, int run, int climb, bool jumps);
WAYWRIGHT_API bool wwWorldThrowNoise(WwWorld* world, int entity, WwVec3 place);
WAYWRIGHT_API bool wwWorldAttack(WwWorld* world, int entity);
WAYWRIGHT_API bool wwWorldTell(WwWorld* world, int entity, const char* event);
WAYWRIGHT_API bool wwWorldSetDoorOpen(WwWorld* world, const char* door, bool isOpen);
WAYWRIGHT_API bool wwWorldAddBuilding(WwWorld* world, const char* name, WwVec3 at, double facing,
                                      double length, double width, double height);
WAYWRIGHT_API bool wwWorldRemoveStructure(WwWorld* world, const char* name);
/* Its entity, or -1. Any text of `spawn` but its name may be NULL. */
WAYWRIGHT_API int wwWorldSpawn(WwWorld* world, const WwSpawn* spawn);
WAYWRIGHT_API bool wwWorldDespawn(WwWorld* world, int entity);
WAYWRIGHT_API bool wwWorldSetThinkInterval(WwWorld* world, int entity, int ticks);
WAYWRIGHT_API bool wwWorldAddObstacle(WwWorld* world, const char* name, WwVec3 at, WwVec3 size,
                                      WwVec3 rotation, bool blocksSight, bool blocksSound);
WAYWRIGHT_API bool wwWorldRemoveObstacle(WwWorld* world, const char* name);
WAYWRIGHT_API bool wwWorldFillVoxels(WwWorld* world, WwVec3 from, WwVec3 to, int material);
WAYWRIGHT_API bool wwWorldAddRoad(WwWorld* world, const char* name, const WwVec3* points, int count,
                                  double cost);
WAYWRIGHT_API void wwWorldOnTransition(WwWorld* world, WwTransitionListener listener, void* data,
                                       WwDestroy destroy);
WAYWRIGHT_API void wwWorldOnEvent(WwWorld* world, WwEventListener listener, void* data, WwDestroy destroy);
/* The same with what each event carries. It takes the place of that listener. */
WAYWRIGHT_API void wwWorldOnEventWithData(WwWorld* world, WwEventDataListener listener, void* data,
                                          WwDestroy destroy);
WAYWRIGHT_API void wwWorldOnHit(WwWorld* world, WwHitListener listener, void* data, WwDestroy destroy);
/* Gives the size of the bytes, and writes them if they fit in `room`. */
WAYWRIGHT_API int wwWorldSave(const WwWorld* world, char* bytes, int room);
WAYWRIGHT_API bool wwWorldRestore(WwWorld* world, const char* bytes, int size, const char** message);
WAYWRIGHT_API bool wwWorldStartRecording(WwWorld* world, const char* file, const char** message);
WAYWRIGHT_API bool wwWorldStopRecording(WwWorld* world, const char** message);
/* `name` and `address` may be NULL, and `port` 0. */
WAYWRIGHT_API bool wwWorldListen(WwWorld* world, const char* name, bool isWatchOnly, const char* address,
                                 int port, const char** message);
WAYWRIGHT_API void wwWorldStopListening(WwWorld* world);
WAYWRIGHT_API bool wwWorldIsAttached(const WwWorld* world);
WAYWRIGHT_API bool wwWorldIsPaused(const WwWorld* world);

WAYWRIGHT_API WwNpc* wwNpcNew(const WwGame* game, const char* name, const char* behavior);
WAYWRIGHT_API WwNpc* wwNpcFromSpawn(const WwGame* game, const WwLevel* level, const char* name);
WAYWRIGHT_API void wwNpcFree(WwNpc* npc);
WAYWRIGHT_API int wwNpcEntity(const WwNpc* npc);
WAYWRIGHT_API const char* wwNpcBehavior(const WwNpc* npc);
WAYWRIGHT_API void wwNpcStart(WwNpc* npc);
WAYWRIGHT_API void wwNpcTick(WwNpc* npc);
WAYWRIGHT_API const char* wwNpcState(const WwNpc* npc);
/* NULL past the last. */
WAYWRIGHT_API const char* wwNpcLeaf(const WwNpc* npc, int index);
WAYWRIGHT_API bool wwNpcIsIn(const WwNpc* npc, const char* path);
WAYWRIGHT_API bool wwNpcHasStopped(const WwNpc* npc);
WAYWRIGHT_API WwValue wwNpcVariable(const WwNpc* npc, const char* name);
WAYWRIGHT_API bool wwNpcSetVariable(WwNpc* npc, const char* name, const WwValue* value);
WAYWRIGHT_API void wwNpcSend(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position);
WAYWRIGHT_API void wwNpcSendWithData(WwNpc* npc, const char* event, int sender, double lifetime,
                                     WwVec3 position, const WwDatum* carried, int count);
/* Gives the size of the bytes, and writes them if they fit in `room`. */
WAYWRIGHT_API int wwNpcSave(WwNpc* npc, char* bytes, int room);
WAYWRIGHT_API bool wwNpcRestore(WwNpc* npc, const char* bytes, int size);
WAYWRIGHT_API void wwNpcSetUserData(WwNpc* npc, void* data);
WAYWRIGHT_API void* wwNpcUserData(const WwNpc* npc);

/* NULL for `name` is the start level. */
WAYWRIGHT_API WwLevel* wwLevelOpen(const WwGame* game, const char* name);
WAYWRIGHT_API void wwLevelFree(WwLevel* level);
WAYWRIGHT_API const char* wwLevelName(const WwLevel* level);
WAYWRIGHT_API int wwLevelKind(const WwLevel* level);
/* These three are false past the last, and a tag is NULL. */
WAYWRIGHT_API bool wwLevelPlace(const WwLevel* level, int index, WwPlace* place);
WAYWRIGHT_API const char* wwLevelPlaceTag(const WwLevel* level, int place, int index);
WAYWRIGHT_API bool wwLevelSpawn(const WwLevel* level, int index, WwSpawn* spawn);
WAYWRIGHT_API bool wwLevelWaypoint(const WwLevel* level, const char* route, int index, WwWaypoint* waypoint);
/* -1 if there is no such route. */
WAYWRIGHT_API int wwLevelRouteMode(const WwLevel* level, const char* route);
/* Writes up to `room` of them, and gives how many there are. `agent` and `team` may be NULL. */
WAYWRIGHT_API int wwLevelStandingPlacesNear(const WwLevel* level, WwVec3 place, double range,
                                            const char* agent, const char* team, WwVec3* places, int room);
WAYWRIGHT_API bool wwLevelIsClear(const WwLevel* level, WwVec3 from, double fromHeight, WwVec3 to,
                                  double toHeight, int passing);
WAYWRIGHT_API double wwLevelDistance(const WwLevel* level, WwVec3 from, WwVec3 to);
WAYWRIGHT_API bool wwLevelIsInZone(const WwLevel* level, const char* zone, WwVec3 place);
WAYWRIGHT_API int wwLevelVoxelAt(const WwLevel* level, int x, int y, int z);
WAYWRIGHT_API double wwLevelVoxelSize(const WwLevel* level);
WAYWRIGHT_API bool wwLevelIsDoorOpen(const WwLevel* level, const char* door);
WAYWRIGHT_API bool wwLevelSetDoorOpen(WwLevel* level, const char* door, bool isOpen);
WAYWRIGHT_API WwVec3 wwLevelToWorld(const WwLevel* level, WwVec3 place);
WAYWRIGHT_API WwVec3 wwLevelToPlace(const WwLevel* level, WwVec3 point);
WAYWRIGHT_API WwVec3 wwLevelToDirection(const WwLevel* level, WwVec3 place, double heading);
WAYWRIGHT_API double wwLevelToHeading(const WwLevel* level, WwVec3 place, WwVec3 direction);

/* Never NULL: where there is no path, it has no points and a reason. `agent` and `team` may be NULL. */
WAYWRIGHT_API WwPath* wwPathFind(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent,
                                 const char* team);
/* Where there is no path, it has a reason, and the points of the way to the nearest place that can be
 * reached. */
WAYWRIGHT_API WwPath* wwPathFindPartial(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent,
                                        const char* team);
WAYWRIGHT_API void wwPathFree(WwPath* path);
/* It is freed with the path. */
WAYWRIGHT_API const char* wwPathReason(const WwPath* path);
WAYWRIGHT_API double wwPathCost(const WwPath* path);
/* False past the last. */
WAYWRIGHT_API bool wwPathPoint(const WwPath* path, int index, WwPathPoint* point);

WAYWRIGHT_API WwRecorder* wwRecorderNew(const WwLevel* level);
WAYWRIGHT_API void wwRecorderFree(WwRecorder* recorder);
WAYWRIGHT_API bool wwRecorderAdd(WwRecorder* recorder, WwNpc* npc);
WAYWRIGHT_API void wwRecorderPlace(WwRecorder* recorder, int entity, WwVec3 at, double facing);
WAYWRIGHT_API bool wwRecorderNextTick(WwRecorder* recorder);
WAYWRIGHT_API bool wwRecorderSave(const WwRecorder* recorder, const char* file, const char** message);

#ifdef __cplusplus
}
#endif

#endif
