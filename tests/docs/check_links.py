"""Checks the manual under the folder given: links and anchors resolve, and the README leads to every page and picture."""

import re
import sys
from collections import Counter
from pathlib import Path


def without_code_blocks(page):
    """Keeps the line numbers."""
    return re.sub(r"^ *```.*?^ *```", lambda block: "\n" * block[0].count("\n"), page.read_text(), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them."""
    titles = re.findall(r"^#+ +(.*)", without_code_blocks(page), re.M)
    counts = Counter(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{name}-{number}" if number else name for name, count in counts.items() for number in range(count)}


def links_of(page):
    for number, line in enumerate(without_code_blocks(page).splitlines(), 1):
        for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", line)):
            if "://" not in target:
                yield number, target


def faults_in(root):
    reached = [root / "README.md"]
    for page in reached:
        for line, link in links_of(page) if page.suffix == ".md" else ():
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if not target.exists():
                yield f"{page}:{line}: there is no {name}"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page}:{line}: {target.name} has no heading #{anchor}"
            elif target not in reached:
                reached.append(target)
    for file in sorted((root / "docs").rglob("*")):
        if file.suffix in (".md", ".png") and file not in reached:
            yield f"{file}: no page leads here"
    for source in (file for folder in ("app", "core", "widgets") for file in (root / folder).rglob("*.[hc]*")):
        for name in re.findall(r"\bdocs/[\w/-]+\.md", source.read_text()):
            if not (root / name).exists():
                yield f"{source}: there is no {name}"
        # Those that F1 opens.
        for name, anchor in re.findall(r'"([\w-]+\.md)#([\w-]+)"', source.read_text()):
            if anchor not in anchors_of(root / "docs/guides" / name):
                yield f"{source}: {name} has no heading #{anchor}"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve())) or 0)
