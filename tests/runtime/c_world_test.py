"""A world through the C API, checked against the command line; and the castle game."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from binding import (ROOT, Destroy, EventDataListener, FileReader, Function, Game, HitListener, LogListener, Place,
                     Spawn, TransitionListener, Vec3, run_waywright, ww)

KEEP = Destroy()


class CWorldTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.export = self.scratch / "export"
        self.game = Game()
        self.addCleanup(ww.GameFree, self.game.handle)

    def open_world(self, sample, *options, seed=1):
        shutil.rmtree(self.export, ignore_errors=True)
        run_waywright("export", ROOT / "samples" / sample, "-o", self.export, *options)
        self.assertTrue(self.game.load(self.export)[0])
        world = ww.WorldOpen(self.game.handle, None, seed)
        self.addCleanup(ww.WorldFree, world)
        return world

    def test_a_world_gives_the_hashes_and_transitions_of_simulate(self):
        for sample, options in [("castle", []), ("castle", ["--preset", "unreal"]), ("planet", []), ("caverns", []),
                                ("squad", []), ("heist", ["--preset", "unreal"])]:
            with self.subTest(sample=sample, options=options):
                world = self.open_world(sample, *options, seed=5)
                heard = []
                listener = TransitionListener(lambda npc, _, to, __: heard.append(
                    (ww.WorldTick(world), ww.GameNameOf(self.game.handle, npc), to.decode())))
                ww.WorldOnTransition(world, listener, None, KEEP)
                self.assertEqual(ww.WorldAdvance(world, 40), 1200)
                simulated = run_waywright("simulate", ROOT / "samples" / sample, "--ticks", 1200, "--seed", 5)
                self.assertEqual(f"{ww.WorldHash(world):016x}", simulated["hash"])
                self.assertEqual(heard, [(each["tick"], each["npc"], each["to"]) for each in simulated["history"]])

    def test_a_game_hears_the_data_of_an_event(self):
        world = self.open_world("squad")
        heard = []
        listener = EventDataListener(lambda name, _, __, data, count, ___: heard.append(
            (name, [datum.name for datum in data[:count]])))
        ww.WorldOnEventWithData(world, listener, None, KEEP)
        ww.WorldAdvance(world, 40)
        self.assertIn((b"alarm", [b"where"]), heard)

    def test_a_game_reads_places_and_who_holds_them(self):
        world = self.open_world("heist")
        level, place, seats = ww.WorldLevel(world), Place(), []
        index = 0
        while ww.LevelPlace(level, index, place):
            if ww.LevelPlaceTag(level, index, 0) == "seat":
                seats.append((place.name, place.facing % 360, place.capacity, ww.LevelPlaceTag(level, index, 1)))
            index += 1
        self.assertEqual(seats, [(b"bench.seat", 270, 1, None)])
        ww.WorldAdvance(world, 8)
        guests = [ww.WorldFind(world, name) for name in ("Eve", "Finn")]
        self.assertEqual([(ww.WorldOccupiedPlace(world, each), ww.WorldCrouches(world, each)) for each in guests],
                         [("bench.seat", True), ("", False)])

    def test_a_callback_gets_the_games_own_handles_and_is_let_go(self):
        game = Game()
        seen, destroyed = set(), []
        action = Function(lambda call, _: (seen.add((ww.CallWorld(call), ww.CallNpc(call))),
                                           ww.CallStandard(call, None, None, 0)))
        destroy = Destroy(destroyed.append)
        ww.GameOnActionOwning(game.handle, "follow_route", action, 42, destroy)
        run_waywright("export", ROOT / "samples/castle", "-o", self.export)
        self.assertTrue(game.load(self.export)[0])
        world = ww.WorldOpen(game.handle, None, 1)
        ww.WorldSetThreads(world, 2)
        ww.WorldStep(world)
        self.assertIn((world, ww.WorldNpc(world, ww.WorldFind(world, "Aldric"))), seen)
        ww.GameFree(game.handle)
        self.assertEqual(destroyed, [])
        ww.WorldFree(world)
        self.assertEqual(destroyed, [42])

    def test_a_game_spawns_owns_a_body_and_saves(self):
        world = self.open_world("castle")
        player = ww.WorldFind(world, "player")
        at = ww.WorldPose(world, player).at
        guard = ww.WorldSpawn(world, Spawn(name=b"Dunstan", behavior=b"guard", at=Vec3(at.x + 1, at.y, at.z), facing=180))
        hits = []
        listener = HitListener(lambda attacker, target, damage, left, _: hits.append((attacker, target, left)))
        ww.WorldOnHit(world, listener, None, KEEP)
        self.assertTrue(ww.WorldSetPose(world, player, at, 0, False))
        saved = ctypes.create_string_buffer(ww.WorldSave(world, None, 0))
        ww.WorldSave(world, saved, len(saved))
        hashes = set()
        for _ in range(2):
            ww.WorldAdvance(world, 0.5)
            hashes.add(ww.WorldHash(world))
            self.assertTrue(ww.WorldRestore(world, saved, len(saved), None))
        self.assertEqual((hits, len(hashes)), ([(guard, player, 195)] * 2, 1))
        self.assertTrue(ww.WorldDespawn(world, guard))
        self.assertFalse(ww.WorldContains(world, guard))

    def test_why_explains_whoever_had_the_name_at_that_tick(self):
        world = self.open_world("castle")
        at = ww.WorldPose(world, ww.WorldFind(world, "player")).at
        recording = self.scratch / "run.wwrun"
        ww.WorldAdvance(world, 1)
        self.assertTrue(ww.WorldStartRecording(world, str(recording), None))
        for behavior in (b"guard", b"villager"):
            stranger = ww.WorldSpawn(world, Spawn(name=b"X", behavior=behavior, at=Vec3(at.x + 1, at.y, at.z), facing=180))
            ww.WorldAdvance(world, 1)
            self.assertTrue(ww.WorldDespawn(world, stranger))
            ww.WorldAdvance(world, 1)
        self.assertTrue(ww.WorldStopRecording(world, None))
        as_guard, as_villager = (run_waywright("why", recording, "--npc", "X", "--tick", tick) for tick in (30, 70))
        self.assertEqual((as_guard["state"], as_villager["state"]), ("patrol", "work/toil"))
        self.assertEqual(as_guard["first_tick"], 30)
        with self.assertRaisesRegex(AssertionError, "was not in the world at tick 45: its last tick was 30"):
            run_waywright("why", recording, "--npc", "X", "--tick", 45)

    def test_a_fault_reaches_the_log(self):
        faults = []
        listener = self.game.keep(LogListener(lambda is_fault, text, *_: is_fault and faults.append(text.decode())))
        ww.GameOnLog(self.game.handle, listener, None, KEEP)
        self.open_world("castle")
        self.assertIsNone(ww.NpcNew(self.game.handle, "Dunstan", "gaurd"))
        self.assertEqual(faults, ["there is no behavior 'gaurd'; did you mean 'guard'?"])
        self.assertEqual(ww.GameLastFault(self.game.handle), faults[0])

    def test_an_export_loads_through_a_reader(self):
        first = ww.WorldHash(self.open_world("castle"))

        def read(path, file, _):
            content = (self.export / path.decode().removeprefix("pak://")).read_bytes()
            ww.FileGive(file, content, len(content))
            return True

        self.assertTrue(ww.GameLoadFrom(self.game.handle, "pak://", FileReader(read), None, False, None))
        world = ww.WorldOpen(self.game.handle, None, 1)
        self.addCleanup(ww.WorldFree, world)
        self.assertEqual(ww.WorldHash(world), first)

    def test_the_castle_game_records_a_run_that_opens_by_itself(self):
        run_waywright("export", ROOT / "samples/castle", "-o", self.export)
        recording = self.scratch / "run.wwrun"
        printed = subprocess.check_output([os.environ["CASTLE_GAME"], self.export, recording], text=True)
        self.assertIn("hits player", printed)
        shutil.rmtree(self.export)
        replayed = run_waywright("simulate", recording)
        self.assertEqual([f"{each['npc']}: {each['to']}" for each in replayed["history"]],
                         [line for line in printed.splitlines() if ": " in line])


if __name__ == "__main__":
    unittest.main()
