"""Finds two types of one name in the namespace `waywright`. The linker would mix their members without a word."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UNNAMED_NAMESPACE = re.compile(r"^namespace \{.*?^\} // namespace$", re.DOTALL | re.MULTILINE)
DEFINITION = re.compile(r"^(?:struct|class|enum class) (\w+)(?: final)?(?: :[^;{]*)? \{", re.MULTILINE)


def main() -> str:
    files_by_type: defaultdict[str, list[str]] = defaultdict(list)
    for folder in "app", "core", "tests", "widgets":
        for file in sorted(file for pattern in ("*.h", "*.cpp") for file in (ROOT / folder).rglob(pattern)):
            text = file.read_text()
            if "namespace waywright {" in text:
                for name in DEFINITION.findall(UNNAMED_NAMESPACE.sub("", text)):
                    files_by_type[name].append(str(file.relative_to(ROOT)))
    return "\n".join(f"{name} is defined in {' and '.join(files)}"
                     for name, files in files_by_type.items() if len(files) > 1)


if __name__ == "__main__":
    sys.exit(main() or 0)
