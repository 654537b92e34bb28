"""Waywright's C API through ctypes, as a game in another language would use it."""

import ctypes
import json
import os
import subprocess
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPES = ["nothing", "number", "boolean", "text", "position", "entity"]
STATUSES = ["succeeded", "running", "failed"]
MOVES = ["walk", "jump", "drop", "drop_through", "climb", "teleport", "fly"]


class Vec3(ctypes.Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]

    def list(self):
        return [self.x, self.y, self.z]


class Value(ctypes.Structure):
    _fields_ = [("type", c_int), ("entity", c_int), ("boolean", c_bool), ("number", c_double),
                ("position", Vec3), ("text", c_char_p)]


class Datum(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", Value)]


class Spawn(ctypes.Structure):
    _fields_ = [(name, c_char_p) for name in ("name", "behavior", "agent", "team", "route")] + [
        ("first_waypoint", c_int), ("at", Vec3), ("facing", c_double)]


class Waypoint(ctypes.Structure):
    _fields_ = [("at", Vec3), ("wait", c_double), ("faces", c_bool), ("face", c_double), ("event", c_char_p)]


class Place(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("at", Vec3), ("faces", c_bool), ("facing", c_double), ("capacity", c_int)]


class PathPoint(ctypes.Structure):
    _fields_ = [("at", Vec3), ("move", c_int), ("ends_move", c_bool), ("seconds", c_double)]


class Pose(ctypes.Structure):
    _fields_ = [("at", Vec3), ("facing", c_double), ("position", Vec3), ("forward", Vec3)]


class Intent(ctypes.Structure):
    _fields_ = [("velocity", Vec3), ("target", Pose), ("move", c_int)]


Destroy = ctypes.CFUNCTYPE(None, c_void_p)
RayCast = ctypes.CFUNCTYPE(c_bool, Vec3, Vec3, c_int, POINTER(c_double), POINTER(c_char_p), c_void_p)
FileReader = ctypes.CFUNCTYPE(c_bool, c_char_p, c_void_p, c_void_p)
LogListener = ctypes.CFUNCTYPE(None, c_bool, c_char_p, c_int, c_void_p)
TransitionListener = ctypes.CFUNCTYPE(None, c_int, c_char_p, c_char_p, c_void_p)
EventListener = ctypes.CFUNCTYPE(None, c_char_p, c_int, Vec3, c_void_p)
HitListener = ctypes.CFUNCTYPE(None, c_int, c_int, c_double, c_double, c_void_p)
Function = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
StateLeft = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_void_p)
TeamVariableSet = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, POINTER(Value), c_void_p)
EventDataListener = ctypes.CFUNCTYPE(None, c_char_p, c_int, Vec3, POINTER(Datum), c_int, c_void_p)
H, S = c_void_p, c_char_p

# The result, and then the parameters.
SIGNATURES = {
    "GameNew": [H], "GameFree": [None, H],
    "GameOnAction": [None, H, S, Function, H], "GameOnSense": [None, H, S, c_int, Function, H],
    "GameOnStateLeft": [None, H, StateLeft, H], "GameLoad": [c_bool, H, S, c_bool, POINTER(S)],
    "GameHasExportChanged": [c_bool, H], "GameTickRate": [c_double, H], "GameEntity": [c_int, H, S],
    "GameNameOf": [S, H, c_int], "GameConfig": [S, H, S], "GameConfigKey": [S, H, S, c_int],
    "CallNpc": [H, H], "CallName": [S, H], "CallState": [S, H], "CallArgument": [Value, H, S],
    "CallArgumentAt": [Value, H, c_int], "CallMemory": [POINTER(c_double), H], "CallAnswer": [None, H, POINTER(Value)],
    "NpcNew": [H, H, S, S], "NpcFromSpawn": [H, H, H, S], "NpcFree": [None, H], "NpcEntity": [c_int, H],
    "NpcStart": [None, H], "NpcTick": [None, H], "NpcState": [S, H], "NpcHasStopped": [c_bool, H],
    "NpcVariable": [Value, H, S], "NpcSetVariable": [c_bool, H, S, POINTER(Value)],
    "NpcSend": [None, H, S, c_int, c_double, Vec3], "NpcBehavior": [S, H], "NpcIsIn": [c_bool, H, S],
    "NpcSendWithData": [None, H, S, c_int, c_double, Vec3, POINTER(Datum), c_int], "NpcLeaf": [S, H, c_int],
    "CallReport": [None, H, c_int], "CallDatum": [c_bool, H, c_int, POINTER(Datum)],
    "GameOnTeamVariable": [None, H, TeamVariableSet, H, Destroy],
    "WorldOnEventWithData": [None, H, EventDataListener, H, Destroy],
    "NpcSave": [c_int, H, H, c_int], "NpcRestore": [c_bool, H, H, c_int],
    "NpcSetUserData": [None, H, H], "NpcUserData": [H, H],
    "LevelOpen": [H, H, S], "LevelFree": [None, H], "LevelName": [S, H], "LevelKind": [c_int, H],
    "LevelSpawn": [c_bool, H, c_int, POINTER(Spawn)], "LevelWaypoint": [c_bool, H, S, c_int, POINTER(Waypoint)],
    "LevelPlace": [c_bool, H, c_int, POINTER(Place)], "LevelPlaceTag": [S, H, c_int, c_int],
    "LevelRouteMode": [c_int, H, S], "LevelIsClear": [c_bool, H, Vec3, c_double, Vec3, c_double, c_int],
    "LevelStandingPlacesNear": [c_int, H, Vec3, c_double, S, S, POINTER(Vec3), c_int],
    "LevelToDirection": [Vec3, H, Vec3, c_double], "LevelToHeading": [c_double, H, Vec3, Vec3],
    "LevelDistance": [c_double, H, Vec3, Vec3], "LevelIsInZone": [c_bool, H, S, Vec3],
    "LevelVoxelAt": [c_int, H, c_int, c_int, c_int], "LevelVoxelSize": [c_double, H], "LevelIsDoorOpen": [c_bool, H, S],
    "LevelSetDoorOpen": [c_bool, H, S, c_bool], "LevelToWorld": [Vec3, H, Vec3], "LevelToPlace": [Vec3, H, Vec3],
    "PathFind": [H, H, Vec3, Vec3, S, S], "PathFree": [None, H], "PathReason": [S, H], "PathCost": [c_double, H],
    "PathFindPartial": [H, H, Vec3, Vec3, S, S], "PathPoint": [c_bool, H, c_int, POINTER(PathPoint)],
    "RecorderNew": [H, H], "RecorderFree": [None, H], "RecorderAdd": [c_bool, H, H],
    "RecorderPlace": [None, H, c_int, Vec3, c_double], "RecorderNextTick": [c_bool, H],
    "RecorderSave": [c_bool, H, S, POINTER(S)],
    "GameOnActionOwning": [None, H, S, Function, H, Destroy],
    "GameOnSenseOwning": [None, H, S, c_int, Function, H, Destroy],
    "GameOnStateLeftOwning": [None, H, StateLeft, H, Destroy], "GameOnRayCast": [None, H, RayCast, H, Destroy],
    "GameOnLog": [None, H, LogListener, H, Destroy], "GameLastFault": [S, H],
    "GameLoadFrom": [c_bool, H, S, FileReader, H, c_bool, POINTER(S)], "FileGive": [None, H, S, c_int],
    "CallWorld": [H, H], "CallStandard": [Value, H, S, POINTER(Value), c_int], "CallExplain": [None, H, S],
    "WorldOpen": [H, H, S, c_uint64], "WorldFree": [None, H], "WorldLevel": [H, H], "WorldTick": [c_int64, H],
    "WorldHash": [c_uint64, H], "WorldStep": [None, H], "WorldSetThreads": [None, H, c_int],
    "WorldAdvance": [c_int, H, c_double],
    "WorldEntities": [c_int, H, POINTER(c_int), c_int], "WorldFind": [c_int, H, S],
    "WorldContains": [c_bool, H, c_int], "WorldNpc": [H, H, c_int], "WorldPose": [Pose, H, c_int],
    "WorldCrouches": [c_bool, H, c_int], "WorldOccupiedPlace": [S, H, c_int],
    "WorldHealth": [c_double, H, c_int], "WorldSetHealth": [c_bool, H, c_int, c_double],
    "WorldSetPose": [c_bool, H, c_int, Vec3, c_double, c_bool], "WorldRelease": [c_bool, H, c_int],
    "WorldIntent": [Intent, H, c_int], "WorldSendTo": [c_bool, H, c_int, Vec3],
    "WorldWalk": [c_bool, H, c_int, c_double, c_bool], "WorldStand": [c_bool, H, c_int, c_bool],
    "WorldHold": [c_bool, H, c_int, c_int, c_int, c_bool], "WorldThrowNoise": [c_bool, H, c_int, Vec3],
    "WorldAttack": [c_bool, H, c_int], "WorldTell": [c_bool, H, c_int, S], "WorldSetDoorOpen": [c_bool, H, S, c_bool],
    "WorldAddBuilding": [c_bool, H, S, Vec3, c_double, c_double, c_double, c_double],
    "WorldRemoveStructure": [c_bool, H, S], "WorldSpawn": [c_int, H, POINTER(Spawn)],
    "WorldDespawn": [c_bool, H, c_int], "WorldSetThinkInterval": [c_bool, H, c_int, c_int],
    "WorldAddObstacle": [c_bool, H, S, Vec3, Vec3, Vec3, c_bool, c_bool], "WorldRemoveObstacle": [c_bool, H, S],
    "WorldFillVoxels": [c_bool, H, Vec3, Vec3, c_int], "WorldAddRoad": [c_bool, H, S, POINTER(Vec3), c_int, c_double],
    "WorldOnTransition": [None, H, TransitionListener, H, Destroy],
    "WorldOnEvent": [None, H, EventListener, H, Destroy], "WorldOnHit": [None, H, HitListener, H, Destroy],
    "WorldSave": [c_int, H, H, c_int], "WorldRestore": [c_bool, H, H, c_int, POINTER(S)],
    "WorldListen": [c_bool, H, S, c_bool, S, c_int, POINTER(S)], "WorldStopListening": [None, H],
    "WorldIsAttached": [c_bool, H], "WorldIsPaused": [c_bool, H],
    "WorldStartRecording": [c_bool, H, S, POINTER(S)], "WorldStopRecording": [c_bool, H, POINTER(S)],
}


class Library:
    """`ww.NpcTick(npc)` calls wwNpcTick. Text goes in and out as str."""

    def __init__(self):
        loaded = ctypes.CDLL(os.environ["WAYWRIGHT_LIBRARY"])
        for name, (result, *parameters) in SIGNATURES.items():
            function = getattr(loaded, "ww" + name)
            function.restype, function.argtypes = result, parameters
            setattr(self, name, self.with_text(function))

    @staticmethod
    def with_text(function):
        def call(*arguments):
            result = function(*(str(a).encode() if isinstance(a, (str, Path)) else a for a in arguments))
            return result.decode() if isinstance(result, bytes) else result
        return call


ww = Library()


def run_waywright(*arguments):
    done = subprocess.run([os.environ["WAYWRIGHT"], *map(str, arguments), "--json"], capture_output=True, text=True)
    assert done.returncode < 2, done.stdout + done.stderr
    return json.loads(done.stdout)


class Game:
    """Values are as in a trace: a position is a list, and an entity is {"entity": name}."""

    def __init__(self):
        self.handle = ww.GameNew()
        self.callbacks = []

    def to_c(self, value):
        if isinstance(value, dict):
            return Value(type=5, entity=ww.GameEntity(self.handle, value["entity"]))
        if isinstance(value, list):
            return Value(type=4, position=Vec3(*value))
        if isinstance(value, str):
            return Value(type=3, text=value.encode())
        return Value(type=2, boolean=value) if isinstance(value, bool) else Value(type=1, number=value)

    def from_c(self, value):
        if TYPES[value.type] == "entity":
            return {"entity": ww.GameNameOf(self.handle, value.entity)}
        return [None, value.number, value.boolean, value.text.decode(), value.position.list()][value.type]

    def keep(self, callback):
        self.callbacks.append(callback)
        return callback

    def on_action(self, name, function):
        ww.GameOnAction(self.handle, name, self.keep(Function(lambda call, _: function(call))), None)

    def on_sense(self, name, gives, function):
        answer = Function(lambda call, _: ww.CallAnswer(call, self.to_c(function(call))))
        ww.GameOnSense(self.handle, name, TYPES.index(gives), self.keep(answer), None)

    def on_state_left(self, function):
        ww.GameOnStateLeft(self.handle, self.keep(StateLeft(lambda _, path, __: function(path.decode()))), None)

    def on_team_variable(self, function):
        told = TeamVariableSet(lambda _, name, value, __: function(name.decode(), self.from_c(value.contents)))
        ww.GameOnTeamVariable(self.handle, self.keep(told), None, Destroy())

    def data(self, call):
        datum, data = Datum(), {}
        while ww.CallDatum(call, len(data), datum):
            data[datum.name.decode()] = self.from_c(datum.value)
        return data

    def argument(self, call, name):
        return self.from_c(ww.CallArgument(call, name))

    def load(self, folder, allows_missing=False):
        message = c_char_p()
        return ww.GameLoad(self.handle, folder, allows_missing, message), message.value.decode()
