"""Runs the library's Windows build under Wine, beside the Linux one. `./dev windows` starts it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from engine_support import ROOT, run_tests_with, waywright

SAMPLES = sorted(project.parent for project in ROOT.glob("samples/*/waywright.yaml"))


def windows_build():
    return Path(os.environ["WAYWRIGHT_WINDOWS"])


class WindowsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # Nothing else is there to be loaded.
        for name in ("waywright.dll", "unattended-game.exe", "castle-game.exe"):
            shutil.copy(windows_build() / "bin" / name, self.folder)

    def play(self, game, *arguments):
        environment = os.environ | {"WINEPREFIX": str(windows_build() / "wine"), "WINEDEBUG": "-all",
                                    "WINEDLLOVERRIDES": "mscoree,mshtml="}
        return subprocess.run(["wine", game, *arguments], cwd=self.folder, env=environment, text=True,
                              stdout=subprocess.PIPE, check=True).stdout

    def assert_replays(self, recording):
        replay = waywright("simulate", self.folder / recording)
        self.assertTrue(replay["transitions"])
        self.assertNotIn("differs_at", replay)
        return replay

    def test_every_sample_has_the_hash_of_linux_and_replays_there(self):
        self.assertGreaterEqual(len(SAMPLES), 5)
        for sample in SAMPLES:
            with self.subTest(sample.name):
                waywright("export", sample, "-o", self.folder / sample.name)
                played = self.play("unattended-game.exe", sample.name, f"{sample.name}.wwrun").split()[-1]
                self.assertEqual(played, waywright("simulate", sample, "--ticks", 1800, "--seed", 1)["hash"])
                self.assertEqual(played, self.assert_replays(f"{sample.name}.wwrun")["hash"])

    def test_a_run_in_which_the_game_moves_the_player_replays_on_linux(self):
        waywright("export", ROOT / "samples/castle", "-o", self.folder / "export")
        self.assertIn("hits player", self.play("castle-game.exe", "export", "run.wwrun"))
        self.assert_replays("run.wwrun")

    def test_the_libraries_need_only_what_windows_has(self):
        libraries = [windows_build() / "bin/waywright.dll", *windows_build().glob("bindings/godot/*.dll")]
        for library in libraries:
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", library], text=True)
            needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
            self.assertIn("kernel32.dll", needed)
            self.assertLessEqual(needed, {"kernel32.dll", "msvcrt.dll", "advapi32.dll", "ws2_32.dll", "mswsock.dll"})


if __name__ == "__main__":
    run_tests_with("WAYWRIGHT_WINDOWS", "Windows build")
