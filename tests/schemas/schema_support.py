"""The schemas under an outside validator, and the program that they describe."""

import functools
import json
import os
import shutil
import subprocess
from pathlib import Path

import jsonschema
import yaml

SOURCE = Path(__file__).resolve().parents[2]
FOLDER = SOURCE / "resources/schemas"
PROGRAM = os.environ.get("WAYWRIGHT", str(SOURCE / "build/release/bin/waywright"))
SCHEMAS = {file.as_uri(): json.loads(file.read_text()) for file in sorted(FOLDER.glob("*.schema.json"))}
# Taken out, since jsonschema goes back to its plain validator in each file that names a draft.
DRAFTS = {schema.pop("$schema") for schema in SCHEMAS.values()}
SCHEMA_BY_NAME = {"waywright.yaml": "project", "game.yaml": "game", "expressions.yaml": "expressions"}
SCHEMA_BY_FOLDER = {
    "behaviors": "behavior",
    "states": "library-state",
    "queries": "query",
    "levels": "level",
    "stamps": "stamp",
    "scenarios": "scenario",
    "recordings": "recording",
}


def address_of(name):
    return (FOLDER / f"{name}.schema.json").as_uri()


def schema_name_of(file):
    return SCHEMA_BY_FOLDER.get(file.parent.name) or SCHEMA_BY_NAME[file.name]


@functools.cache
def validator_for(name, kind=jsonschema.Draft7Validator):
    schema = SCHEMAS[address_of(name)]
    return kind(schema, resolver=jsonschema.RefResolver(address_of(name), schema, store=SCHEMAS))


def fault_in(document, name):
    """Why the schema refuses the document, or None."""
    error = jsonschema.exceptions.best_match(validator_for(name).iter_errors(document))
    return error and f"{'/'.join(map(str, error.absolute_path))}: {error.message[:200]}"


def load(file):
    return yaml.load(file.read_bytes(), yaml.CSafeLoader)


def nodes_of(node, path=()):
    """Every node of a tree with its path, parents first."""
    yield path, node
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield from nodes_of(child, (*path, key))


def run(*arguments):
    """The status and the JSON of one command."""
    result = subprocess.run([PROGRAM, *map(str, arguments), "--json"], capture_output=True, timeout=300, check=False)
    assert result.returncode in (0, 1, 2), f"{arguments} ended with {result.returncode}"
    return result.returncode, json.loads(result.stdout)


def succeed(*arguments):
    status, report = run(*arguments)
    assert status == 0, f"{arguments}: {report}"
    return report


def copy_every_key(project):
    """Makes a whole project of every_key, which holds only YAML."""
    shutil.copytree(Path(__file__).parent / "every_key", project)
    for ground in "tests/frozen/yard/levels/yard.chunks", "tests/frozen/kinds/levels/globe.terrain", "samples/caverns/levels/images":
        shutil.copytree(SOURCE / ground, project / "levels" / Path(ground).name)
    return project
