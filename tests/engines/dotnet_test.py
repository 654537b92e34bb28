"""Packs the C# binding, and uses the package from a program under .NET."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from engine_support import ROOT, run_tests_with, simulated_hash, waywright


def output_of(*command):
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise AssertionError(run.stdout + run.stderr)
    return run.stdout


class DotnetTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        os.environ.update(DOTNET_CLI_HOME=str(cls.folder), NUGET_PACKAGES=str(cls.folder / "packages"),
                          DOTNET_CLI_TELEMETRY_OPTOUT="1", DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE="1",
                          DOTNET_GENERATE_ASPNET_CERTIFICATE="0", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1")
        output_of(ROOT / "bindings/dotnet/pack", cls.folder / "feed", os.environ["WAYWRIGHT_BUILD"])
        output_of(os.environ["DOTNET"], "build", ROOT / "tests/engines/dotnet", "-c", "Release", "--disable-build-servers",
                  "--source", cls.folder / "feed", "--artifacts-path", cls.folder / "artifacts", "-o", cls.folder / "bin")

    def result_of(self, case, sample="heist"):
        waywright("export", ROOT / "samples" / sample, "-o", self.folder / sample)
        return json.loads(output_of(os.environ["DOTNET"], self.folder / "bin/Cases.dll", case, self.folder / sample))

    def test_hashes_are_those_of_simulate(self):
        for sample in "castle", "planet", "caverns", "heist":
            self.assertEqual(self.result_of("hash", sample), simulated_hash(sample), sample)

    def test_a_tick_allocates_nothing(self):
        self.assertEqual(self.result_of("allocations"), {"allocated": 0, "called": True})

    def test_an_exception_in_a_callback_is_a_logged_fault(self):
        self.assertEqual(self.result_of("exceptions"), {"Tick": 300, "faults": [
            "a listener threw System.InvalidOperationException: no news",
            "the action 'follow_route' threw System.InvalidOperationException: no legs",
            "the sense 'can_hear' threw System.InvalidOperationException: no ears"]})

    def test_values_cross_both_ways(self):
        self.assertEqual(self.result_of("values"), [
            "Zoë", "5, 1, 31", 90, "1, 2, 3", "Bo", True, True, True, True, "30", "manor",
            "there is no level 'manoor'; did you mean 'manor'?", "this is not a Waywright saved world"])

    def test_handles_are_safe(self):
        self.assertEqual(self.result_of("lifetimes"), {"advanced": 300, "afterwards": "disposed", "leaks": False})


if __name__ == "__main__":
    run_tests_with("DOTNET", ".NET SDK")
