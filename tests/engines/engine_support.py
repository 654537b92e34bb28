import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77


def waywright(*arguments):
    return json.loads(subprocess.run([os.environ["WAYWRIGHT"], *map(str, arguments), "--json"],
                                     capture_output=True, check=False).stdout)


def simulated_hash(sample):
    return waywright("simulate", ROOT / "samples" / sample, "--ticks", 300, "--seed", 7)["hash"]


def run_tests_with(variable, program):
    if not os.environ.get(variable):
        print(f"Skipped: there is no {program}; put it on the path, or name it in {variable}")
        sys.exit(SKIPPED)
    unittest.main()
