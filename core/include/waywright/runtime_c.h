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

enum { WwNothing, WwNumber, WwBoolean, WwText, WwPosition, WwEntity };
enum { WwWalk, WwJump, WwDrop, WwDropThrough, WwClimb, WwTeleport, WwFly };
enum { WwLoop, WwBackAndForth, WwOnce };
enum { WwVoxelLevel, WwPlanet, WwSideView };
enum { WwSight, WwSound, WwMovement };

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
/* NOLINTEND(modernize-use-using) */

WAYWRIGHT_API WwGame* wwGameNew(void);
WAYWRIGHT_API void wwGameFree(WwGame* game);
WAYWRIGHT_API void wwGameOnAction(WwGame* game, const char* name, WwFunction action, void* data);
WAYWRIGHT_API void wwGameOnSense(WwGame* game, const char* name, int type, WwFunction sense, void* data);
WAYWRIGHT_API void wwGameOnStateLeft(WwGame* game, WwStateLeft function, void* data);
/* `message`, unless it is NULL, receives a line for each fault, missing actions and senses included. It is
 * valid until this thread next loads an export or saves a recording. */
WAYWRIGHT_API bool wwGameLoad(WwGame* game, const char* folder, bool allowsMissing, const char** message);
WAYWRIGHT_API bool wwGameHasExportChanged(const WwGame* game);
WAYWRIGHT_API double wwGameTickRate(const WwGame* game);
WAYWRIGHT_API int wwGameEntity(const WwGame* game, const char* name);
WAYWRIGHT_API const char* wwGameNameOf(const WwGame* game, int entity);
/* A part of game.yaml, by keys and indices such as "levels/yard/props/0/name". NULL if it is missing. */
WAYWRIGHT_API const char* wwGameConfig(const WwGame* game, const char* path);
/* The key of an entry of a map, or the index of an item of a list. NULL past the last. */
WAYWRIGHT_API const char* wwGameConfigKey(const WwGame* game, const char* path, int index);

/* The NPC is the call's own: do not free or keep it. */
WAYWRIGHT_API WwNpc* wwCallNpc(WwCall* call);
WAYWRIGHT_API const char* wwCallName(const WwCall* call);
WAYWRIGHT_API const char* wwCallState(const WwCall* call);
WAYWRIGHT_API WwValue wwCallArgument(const WwCall* call, const char* parameter);
/* Nothing past the last. */
WAYWRIGHT_API WwValue wwCallArgumentAt(const WwCall* call, int index);
/* Eight numbers, or NULL for a sense. */
WAYWRIGHT_API double* wwCallMemory(const WwCall* call);
WAYWRIGHT_API void wwCallAnswer(WwCall* call, const WwValue* answer);

WAYWRIGHT_API WwNpc* wwNpcNew(const WwGame* game, const char* name, const char* behavior);
WAYWRIGHT_API WwNpc* wwNpcFromSpawn(const WwGame* game, const WwLevel* level, const char* name);
WAYWRIGHT_API void wwNpcFree(WwNpc* npc);
WAYWRIGHT_API int wwNpcEntity(const WwNpc* npc);
WAYWRIGHT_API const char* wwNpcBehavior(const WwNpc* npc);
WAYWRIGHT_API void wwNpcStart(WwNpc* npc);
WAYWRIGHT_API void wwNpcTick(WwNpc* npc);
WAYWRIGHT_API const char* wwNpcState(const WwNpc* npc);
WAYWRIGHT_API bool wwNpcIsIn(const WwNpc* npc, const char* path);
WAYWRIGHT_API bool wwNpcHasStopped(const WwNpc* npc);
WAYWRIGHT_API WwValue wwNpcVariable(const WwNpc* npc, const char* name);
WAYWRIGHT_API bool wwNpcSetVariable(WwNpc* npc, const char* name, const WwValue* value);
WAYWRIGHT_API void wwNpcSend(WwNpc* npc, const char* event, int sender, double lifetime, WwVec3 position);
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
/* These two are false past the last. */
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
WAYWRIGHT_API bool wwLevelIsDoorOpen(const WwLevel* level, const char* door);
WAYWRIGHT_API bool wwLevelSetDoorOpen(WwLevel* level, const char* door, bool isOpen);
WAYWRIGHT_API WwVec3 wwLevelToWorld(const WwLevel* level, WwVec3 place);
WAYWRIGHT_API WwVec3 wwLevelToPlace(const WwLevel* level, WwVec3 point);
WAYWRIGHT_API WwVec3 wwLevelToDirection(const WwLevel* level, WwVec3 place, double heading);
WAYWRIGHT_API double wwLevelToHeading(const WwLevel* level, WwVec3 place, WwVec3 direction);

/* Never NULL: where there is no path, it has no points and a reason. `agent` and `team` may be NULL. */
WAYWRIGHT_API WwPath* wwPathFind(const WwLevel* level, WwVec3 from, WwVec3 to, const char* agent,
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
