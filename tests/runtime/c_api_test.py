"""The C API from Python, checked against the command line; and the sample game."""

import ctypes
import itertools
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from binding import MOVES, ROOT, SIGNATURES, Game, PathPoint, Spawn, Vec3, Waypoint, run_waywright, ww

YARD = ROOT / "samples/game/project"
HEADER = ROOT / "core/include/waywright/runtime_c.h"


def find_path(level, start, goal, agent=None):
    path = ww.PathFind(level, Vec3(*start), Vec3(*goal), agent, None)
    point, points = PathPoint(), []
    while ww.PathPoint(path, len(points), point):
        points.append((point.at.list(), MOVES[point.move]))
    found = points, ww.PathCost(path), ww.PathReason(path)
    ww.PathFree(path)
    return found


class CApiTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.export = self.scratch / "expört 1"
        self.game = Game()
        self.addCleanup(ww.GameFree, self.game.handle)

    def open_level(self, project, *options):
        run_waywright("export", project, "-o", self.export, *options)
        self.assertTrue(self.game.load(self.export, allows_missing=True)[0])
        level = ww.LevelOpen(self.game.handle, None)
        self.addCleanup(ww.LevelFree, level)
        return level

    def test_the_header_is_c_and_the_library_exports_just_its_api(self):
        subprocess.run(["cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc", HEADER],
                       check=True)
        declared = set(re.findall(r"WAYWRIGHT_API [^(]* (ww\w+)\(", HEADER.read_text()))
        self.assertEqual(declared, {"ww" + name for name in SIGNATURES})
        listing = subprocess.check_output(["nm", "-DC", "--defined-only", os.environ["WAYWRIGHT_LIBRARY"]], text=True)
        names = {line.split(" ", 2)[2] for line in listing.splitlines()}
        self.assertEqual({name for name in names if not name.startswith("waywright::runtime::")}, declared)

    def test_loading_names_what_is_missing(self):
        run_waywright("export", YARD, "-o", self.export)
        self.game.on_action("say", lambda call: None)
        loaded, message = self.game.load(self.export)
        self.assertTrue(loaded)
        self.assertEqual(re.findall(r"the (?:action|sense) '(\w+)'", message),
                         ["move_to", "follow_route", "distance", "can_see"])
        self.assertIsNone(ww.NpcNew(self.game.handle, "Wat", "watchman"))

    def test_paths_from_many_threads_are_those_of_the_command_line(self):
        level = self.open_level(YARD)
        places = [[1.5, 1, 1.5], [20.25, 1, 13.5], [12.5, 1, 2.5], [11.5, 1, 14], [3, 1, 8]]
        pairs = list(itertools.permutations(places, 2))
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda pair: find_path(level, *pair), pairs))
        for (start, goal), (points, cost, _) in zip(pairs, found):
            expected = run_waywright("path", YARD / "levels/yard.yaml", "--algorithm", "anyangle",
                                     "--from", ",".join(map(str, start)), "--to", ",".join(map(str, goal)))
            self.assertEqual(([at for at, _ in points], cost), (expected["points"], expected["cost"]))
        points, _, reason = find_path(level, places[0], places[1], "giant")
        self.assertEqual(points, [])
        self.assertIn("giant", reason)

    def test_a_level_tells_what_it_holds(self):
        level = self.open_level(YARD, "--preset", "unreal", "--scale", "0.5", "--mesh", "none")
        spawn, waypoint = Spawn(), Waypoint()
        self.assertEqual((ww.LevelName(level), ww.LevelKind(level)), ("yard", 0))
        self.assertTrue(ww.LevelSpawn(level, 1, spawn))
        self.assertEqual((spawn.name, spawn.behavior, spawn.route, spawn.at.list()),
                         (b"Wat", b"watchman", b"round", [20.5, 1, 13.5]))
        self.assertFalse(ww.LevelSpawn(level, 2, spawn))
        self.assertTrue(ww.LevelWaypoint(level, "round", 1, waypoint))
        self.assertEqual(waypoint.at.list(), [3.5, 1, 13.5])
        self.assertEqual([ww.LevelRouteMode(level, name) for name in ("round", "square")], [0, -1])
        written = [float(ww.GameConfig(self.game.handle, f"levels/yard/spawns/1/at/{axis}")) for axis in range(3)]
        self.assertEqual(written, [1025, 675, 50])
        self.assertEqual(ww.LevelToWorld(level, Vec3(20.5, 1, 13.5)).list(), written)
        for axis, expected in zip(ww.LevelToPlace(level, Vec3(*written)).list(), [20.5, 1, 13.5]):
            self.assertAlmostEqual(axis, expected)
        self.assertEqual([ww.GameConfigKey(self.game.handle, "levels", index) for index in (0, 1)], ["yard", None])
        self.assertIsNone(ww.GameConfig(self.game.handle, "levels/moor/name"))
        self.assertEqual([ww.LevelVoxelAt(level, x, 2, 8) > 0 for x in (7, 8)], [False, True])
        self.assertEqual(ww.LevelVoxelSize(level), 1)
        self.assertEqual([ww.LevelIsClear(level, Vec3(3, 1, z), height, Vec3(20, 1, z), height, 0)
                          for z, height in ((2, 1.7), (8, 1.7), (8, 4.5))], [True, False, True])
        near = (Vec3 * 2)()
        self.assertEqual(ww.LevelStandingPlacesNear(level, Vec3(7.5, 1, 8.5), 1, None, None, near, 2), 4)
        self.assertEqual(near[0].list(), [7.5, 1, 8.5])
        # A heading of 90 is toward -z, which is Unreal's -y.
        for axis, expected in zip(ww.LevelToDirection(level, Vec3(1, 1, 1), 90).list(), [0, -1, 0]):
            self.assertAlmostEqual(axis, expected)
        self.assertAlmostEqual(ww.LevelToHeading(level, Vec3(1, 1, 1), Vec3(0, -5, 0)), 90)
        self.assertEqual(ww.LevelDistance(level, Vec3(1, 1, 1), Vec3(4, 1, 5)), 5)
        self.assertFalse(ww.LevelIsInZone(level, "nowhere", Vec3(1, 1, 1)))
        self.assertFalse(ww.LevelSetDoorOpen(level, "none", True) or ww.LevelIsDoorOpen(level, "none"))

    def test_a_reload_keeps_the_state_and_the_recording_replays(self):
        project = shutil.copytree(YARD, self.scratch / "project")
        said, steps = [], []

        def follow_route(call):
            ww.CallMemory(call)[0] += 1
            steps.append((ww.CallState(call), ww.CallMemory(call)[0], ww.NpcEntity(ww.CallNpc(call))))

        self.game.on_action("say", lambda call: said.append(self.game.argument(call, "line")))
        self.game.on_action("follow_route", follow_route)
        self.game.on_sense("can_see", "boolean", lambda call: len(steps) == 3)
        self.game.on_sense("distance", "number", lambda call: 1 if reloaded else 9)
        level = self.open_level(project)
        recorder, npc = ww.RecorderNew(level), ww.NpcFromSpawn(self.game.handle, level, "Wat")
        self.assertTrue(ww.RecorderAdd(recorder, npc))
        reloaded = False
        for tick in range(140):
            if tick == 10:
                self.assertEqual(ww.NpcState(npc), "alert/chase")
                behavior = project / "behaviors/watchman.yaml"
                behavior.write_text(behavior.read_text().replace("Off home with you!", "Bonne journée!"))
                self.assertFalse(ww.GameHasExportChanged(self.game.handle))
                run_waywright("export", project, "-o", self.export)
                self.assertTrue(ww.GameHasExportChanged(self.game.handle))
                reloaded, _ = self.game.load(self.export, allows_missing=True)
            self.assertTrue(ww.RecorderNextTick(recorder))
            ww.NpcTick(npc)
            ww.RecorderPlace(recorder, ww.NpcEntity(npc), Vec3(tick / 10, 1, 2), 0)
        self.assertEqual(said[:2], ["Who goes there?", "Bonne journée!"])
        self.assertEqual(steps[3], ("patrol", 4, ww.GameEntity(self.game.handle, "Wat")))
        self.assertFalse(ww.NpcHasStopped(npc))
        twin = ww.NpcNew(self.game.handle, "Twin", ww.NpcBehavior(npc))
        saved = ctypes.create_string_buffer(ww.NpcSave(npc, None, 0))
        ww.NpcSave(npc, saved, len(saved))
        self.assertTrue(ww.NpcRestore(twin, saved, len(saved)) and ww.NpcIsIn(twin, "patrol"))
        ww.NpcSetUserData(twin, 42)
        self.assertEqual([ww.NpcUserData(each) for each in (npc, twin)], [None, 42])
        ww.NpcFree(twin)
        self.assertEqual(ww.GameTickRate(self.game.handle), 30)
        self.assertTrue(ww.RecorderSave(recorder, self.scratch / "run.wwrun", None))
        ww.RecorderFree(recorder)
        ww.NpcFree(npc)
        replay = run_waywright("simulate", self.scratch / "run.wwrun")
        self.assertTrue(replay["same_as_recorded"])
        self.assertEqual([step["to"] for step in replay["history"]], ["alert/chase", "alert/scold", "patrol"])
        self.assertIn([13.9, 1, 2], [actor["position"] for actor in replay["actors"]])

    def test_the_sample_game_catches_the_player_and_its_recording_says_why(self):
        run_waywright("export", YARD, "-o", self.export)
        recording = self.scratch / "yard.wwrun"
        said = subprocess.check_output([os.environ["YARD_GAME"], self.export, recording], text=True)
        self.assertIn("Wat: Who goes there?\nWat: Off home with you!\n", said)
        replay = run_waywright("simulate", recording, "--project", YARD)
        self.assertTrue(replay["same_as_recorded"])
        caught = [step["tick"] for step in replay["history"] if step["to"] == "alert/scold"]
        self.assertEqual(len(caught), said.count("Off home"))
        why = run_waywright("why", recording, "--npc", "Wat", "--tick", caught[0] - 1, "--to", "scold")
        self.assertRegex(why["transitions"][0]["why"], r"distance\(player\) was 1\.\d+: the game said so")


if __name__ == "__main__":
    unittest.main()
