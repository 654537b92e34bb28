"""Runs the add-on and samples/godot in a headless Godot."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from engine_support import ROOT, run_tests_with, simulated_hash, waywright

PRESET = '[preset.0]\nname="Linux"\nplatform="Linux"\nexport_filter="all_resources"\ninclude_filter=""\n' \
         'exclude_filter=""\n[preset.0.options]\n'


class GodotTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for variable in "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "WAYWRIGHT_GAMES":
            os.environ[variable] = str(cls.folder / "home")
        cls.project = cls.folder / "project"
        shutil.copytree(ROOT / "samples/godot", cls.project)
        shutil.copytree(ROOT / "tests/engines/godot", cls.project / "tests")
        shutil.copytree(ROOT / "bindings/godot/addon", cls.project / "addons/waywright")
        shutil.copy(os.environ["WAYWRIGHT_GODOT_LIBRARY"], cls.project / "addons/waywright")
        for sample in "heist", "caverns", "planet":
            waywright("export", ROOT / "samples" / sample, "-o", cls.project / "exports" / sample, "--preset", "godot")
        cls.imported = cls.godot("--import")

    @classmethod
    def godot(cls, *arguments, folder=None):
        run = subprocess.run([os.environ["GODOT"], "--headless", "--path", folder or cls.project, *map(str, arguments)],
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300, check=False)
        return run.stdout

    def result_of(self, case, *arguments, options=(), folder=None, errors=0):
        output = self.godot(*options, "--fixed-fps", 60, "--script", "res://tests/cases.gd", "--", case, *arguments,
                            folder=folder)
        self.assertEqual(output.count("ERROR"), errors, output)
        self.assertIn("RESULT ", output)
        return json.loads(output.split("RESULT ")[1].splitlines()[0])

    def test_every_script_is_typed_and_has_no_warning(self):
        self.assertNotIn("SCRIPT ERROR", self.imported)
        self.assertGreater(self.result_of("load_scripts"), 10)
        (self.project / "addons/untyped.gd").write_text("var speed = 1\n")
        self.assertIn("no static type", self.godot("--check-only", "--script", "res://addons/untyped.gd"))
        (self.project / "addons/untyped.gd").unlink()

    def test_hashes_are_those_of_simulate(self):
        for sample in "heist", "caverns", "planet":
            self.assertEqual(self.result_of("hash_of", sample), simulated_hash(sample), sample)

    def test_a_packed_game_plays(self):
        (self.project / "export_presets.cfg").write_text(PRESET)
        packed = self.folder / "packed"
        (packed / "addons/waywright").mkdir(parents=True)
        shutil.copy(os.environ["WAYWRIGHT_GODOT_LIBRARY"], packed / "addons/waywright")
        self.godot("--export-pack", "Linux", packed / "game.pck")
        for sample in "heist", "caverns":
            self.assertEqual(self.result_of("hash_of", sample, options=("--main-pack", "game.pck"), folder=packed),
                             simulated_hash(sample))

    def test_a_dropped_export_plays_with_collision_and_doors(self):
        self.assertEqual(self.result_of("dropped_export"), {
            "bodies": 14, "ground": 1, "guard_moved": True, "door_stops_a_ray": [True, False], "after_despawn": 13})

    def test_a_side_view_has_collision(self):
        self.assertEqual(self.result_of("side_view"), {"floor": 0, "ran": True})

    def test_actions_and_senses_in_gdscript(self):
        self.assertEqual(self.result_of("own_functions"), {
            "alarmed": True, "routes_followed": True, "target": "player", "restored": True, "same_as_replay": True})
        self.assertTrue(waywright("simulate", next(self.folder.rglob("own.wwrun")))["same_as_recorded"])

    def test_mistakes_are_told(self):
        faults = self.result_of("mistakes", errors=4)
        self.assertIn("res://nowhere/game.yaml", faults[0])
        self.assertIn("did you mean 'manor'", faults[1])
        self.assertEqual(faults[2], "the sense 'can_see' must give true or false, and the game's gives another type")

    def test_bodies_move_by_godots_physics(self):
        self.assertEqual(self.result_of("own_physics"), {"guard_follows": True, "upstairs": True, "zone_heard": True})

    def test_an_editor_attaches_and_its_recording_replays(self):
        file = self.folder / "live.wwrun"
        self.assertEqual(self.result_of("attach", os.environ["WAYWRIGHT"], file), 0)
        self.assertTrue(waywright("simulate", file)["same_as_recorded"])

    def test_a_scene_is_sent_as_a_level(self):
        project = self.folder / "sent $HOME"
        self.assertEqual(self.result_of("send_scene", os.environ["WAYWRIGHT"], project), [True, True, False])
        info = waywright("info", project)
        self.assertEqual((info["min"], info["size"], info["voxel_size"]), ([50, -10, -20], [140, 30, 40], 0.1))


if __name__ == "__main__":
    run_tests_with("GODOT", "Godot 4")
