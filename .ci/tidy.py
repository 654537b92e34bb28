"""Runs clang-tidy on every unit of a build, skipping those that passed with the same inputs."""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "waywright-tidy"
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def project_files(file: Path, found: set[Path]) -> set[Path]:
    """Adds `file` and every project file that it includes, directly or not."""
    if file not in found and file.is_file():
        found.add(file)
        for name in INCLUDE.findall(file.read_text()):
            project_files(ROOT / name, found)
    return found


def fingerprint(unit: Path, command: str, setup: str) -> str:
    texts = [setup, command, *(file.read_text() for file in sorted(project_files(unit, set())))]
    return hashlib.sha256("\0".join(texts).replace(str(ROOT), "").encode()).hexdigest()


def passes(build: Path, unit: Path, command: str, setup: str) -> bool:
    stamp = CACHE / fingerprint(unit, command, setup)
    if stamp.exists():
        return True
    run = subprocess.run(
        [TIDY, "--quiet", f"-p={build}", f"--config-file={ROOT / '.clang-tidy'}",
         f"--header-filter=^{re.escape(str(ROOT))}/(app|bindings|core|samples|widgets|tests)/",
         "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-deprecated-declarations", str(unit)],
        capture_output=True, text=True, check=False)
    if run.returncode == 0:
        stamp.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    entries = json.loads((build / "compile_commands.json").read_text())
    # What moc and rcc write is not ours to lint.
    units = {Path(entry["file"]): entry["command"] for entry in entries
             if not re.search(r"_autogen/|/qrc_", entry["file"])}
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    setup = version.splitlines()[0] + (ROOT / ".clang-tidy").read_text() + Path(__file__).read_text()
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(build, unit, units[unit], setup), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} units are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
