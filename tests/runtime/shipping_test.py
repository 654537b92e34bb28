"""The library as a game ships it: what it needs, its static form, pkg-config and its notices."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WAYWRIGHT_BUILD"])
GAME = ROOT / "samples/game/unattended.cpp"
SYSTEM = {"libstdc++", "libgcc_s", "libm", "libc", "ld-linux-x86-64", "ld-linux-aarch64"}


def output_of(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def needed_by(file):
    return set(re.findall(r"NEEDED\s+(\S+?)\.so", output_of("objdump", "-p", file)))


class ShippingTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = cls.folder / "prefix"
        output_of("cmake", "--install", BUILD / "core", "--prefix", cls.prefix)
        cls.shared = next(cls.prefix.rglob("libwaywright.so"))
        waywright = os.environ["WAYWRIGHT"]
        output_of(waywright, "export", ROOT / "samples/squad", "-o", cls.folder / "export")
        cls.hash = json.loads(output_of(waywright, "simulate", cls.folder / "export", "--ticks", 1800, "--json"))["hash"]

    def flags(self, *options):
        environment = os.environ | {"PKG_CONFIG_PATH": str(self.shared.parent / "pkgconfig")}
        return shlex.split(output_of("pkg-config", "--cflags", "--libs", *options, "waywright", env=environment))

    def assert_plays(self, game):
        self.assertEqual(output_of(game, self.folder / "export", self.folder / "run.wwrun").split()[-1], self.hash)

    def test_it_needs_only_the_c_and_cpp_libraries(self):
        self.assertIn("libc", needed_by(self.shared))
        self.assertLessEqual(needed_by(self.shared), SYSTEM)

    def test_pkg_config_links_the_shared_form(self):
        game = self.folder / "shared-game"
        output_of("c++", "-std=c++17", GAME, "-o", game, *self.flags(), f"-Wl,-rpath,{self.shared.parent}")
        self.assertIn("libwaywright", needed_by(game))
        self.assert_plays(game)

    def test_pkg_config_links_the_static_form(self):
        game = self.folder / "static-game"
        flags = [flag.replace("-lwaywright", "-l:libwaywright.a") for flag in self.flags("--static")]
        output_of("c++", "-std=c++17", GAME, "-o", game, *flags)
        self.assertLessEqual(needed_by(game), SYSTEM)
        self.assert_plays(game)

    def test_the_static_form_ignores_a_games_own_copy_of_what_it_contains(self):
        project = self.folder / "studio"
        project.mkdir()
        (project / "own.c").write_text(
            "#include <stdlib.h>\nvoid yaml_parser_initialize(void) { abort(); }\nvoid ZSTD_compress(void) { abort(); }\n")
        (project / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.16)
            project(Studio C CXX)
            find_package(waywright REQUIRED)
            add_executable(game "{GAME}" own.c)
            target_link_libraries(game PRIVATE waywright::static)""")
        output_of("cmake", "-S", project, "-B", project / "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of("cmake", "--build", project / "out")
        self.assertLessEqual(needed_by(project / "out/game"), SYSTEM)
        self.assert_plays(project / "out/game")

    def test_the_notices_have_the_terms_of_each_library(self):
        parts = re.split(r"==== (.*) ====", (self.prefix / "share/waywright/NOTICES.txt").read_text())
        terms = dict(zip(parts[1::2], parts[2::2]))
        self.assertEqual(set(terms), {"Asio", "Clipper", "GLM", "UTF8-CPP", "Zstandard", "fmt", "libyaml",
                                      "tl::expected", "yaml-cpp"})
        for name, text in terms.items():
            self.assertRegex(text, r"(?i)permi(ssion|tted)|public domain|Boost Software License", name)

    def test_a_run_takes_no_trigonometry_from_the_system(self):
        # C libraries round these differently, so Windows would play otherwise.
        for layer in ("geometry", "voxel", "search", "navigation", "behavior", "level", "simulation", "worlds"):
            taken = set(output_of("nm", "--undefined-only", "--just-symbols", BUILD / f"core/libwaywright_{layer}.a").split())
            self.assertEqual(taken & {"sin", "cos", "sincos", "tan", "asin", "acos", "atan", "atan2", "hypot", "fma"}, set(), layer)


if __name__ == "__main__":
    if not (BUILD / "lib/libwaywright.a").exists():
        print("Skipped: this build links the system's libraries")
        sys.exit(77)
    unittest.main()
