"""The schemas and the program's readers take and refuse the same files.

The files of every_key and of its exports are changed in one place at a time. A seeded sample of those changes
is tried: WAYWRIGHT_SEED picks another, and WAYWRIGHT_MUTATIONS sets its size.
"""

import os
import random
import re
import tempfile
import unittest
from collections import Counter, defaultdict
from pathlib import Path

import jsonschema
import yaml
from schema_support import (SCHEMAS, copy_every_key, fault_in, load, nodes_of, run, schema_name_of, succeed,
                            validator_for)

# Refusals that compare one value with another or with a file, which a schema cannot do.
BEYOND_A_SCHEMA = re.compile(
    "also named|already has the id|list the inputs in order|is missing before this one|'patches' must list"
    "|add a material with that id|there is no level|project is not to be found|do not make a planet"
    "|\\.(chunk|faces|vertices): |/zzzzzzzz: |cannot be read")
# What an export holds for the game alone. The program does not look at it again, so the schema is stricter.
NOT_READ_BACK = {"position", "positions", "forward", "voxel_axes", "exact", "area_costs", "warning", "needs", "doors"}
# The program turns the first into the second before it reads a level that a preset has converted.
ENGINE_KEYS = {"min": "from", "max": "to", "quaternion": "rotation"}
# An export leaves out where a level came from, and how it is kept in order.
ONLY_IN_PROJECTS = {"editor", "source", "imported_chunks"}
NONSENSE = "zzzzzzzz"
GONE = object()


def changed(node, path, value):
    if not path:
        return value
    key, *rest = path
    result = node.copy()
    result[key] = changed(node[key], rest, value) if rest else value
    if result[key] is GONE:
        del result[key]
    return result


def mutations_of(document):
    """The kind of each change, where it is, and what stands there afterwards."""
    for path, node in nodes_of(document):
        if isinstance(node, dict):
            for key in node:
                yield "misspelt key", path, {name + name[-1] if name == key else name: node[name] for name in node}
                yield "odd key", path, {"(a/b" if name == key else name: node[name] for name in node}
        if not path:
            continue
        yield "missing", path, GONE
        yield "empty", path, None
        for other in NONSENSE, [NONSENSE], {NONSENSE: [[1]]}:
            yield "wrong type", path, other
        if isinstance(node, str) and "/" in node:
            yield "outside the folder", path, "../" + node
        if type(node) in (int, float):
            for number in -1e20, 1e20, node + 0.5:
                yield "out of range", path, number


def choices_in(refusal):
    listed = re.search(r"one of: ([\w, ]+)", refusal or "")
    return listed[1].split(", ") if listed else []


def is_converted(document, path):
    return "space" in document and path[:2] == ("levels", "yard")


def schema_is_stricter(file, path, value):
    # In a few lists, the program takes an empty item for 0 or for the first choice.
    is_empty_item = value is None and isinstance(path[-1], int)
    return is_empty_item or (file.name == "game.yaml" and NOT_READ_BACK & set(path))


def closed_maps_of(document, name):
    """Pairs each map that takes no other keys with the part of a schema that says so."""
    found = {}

    def note(validator, allowed, instance, schema):
        errors = list(jsonschema.Draft7Validator.VALIDATORS["additionalProperties"](validator, allowed, instance, schema))
        if allowed is False and isinstance(instance, dict) and not errors:
            found[id(instance)] = schema
        yield from errors

    noting = jsonschema.validators.extend(jsonschema.Draft7Validator, {"additionalProperties": note})
    validator_for(name, noting).validate(document)
    return [(path, node, found[id(node)]) for path, node in nodes_of(document) if id(node) in found]


class Agreement(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        project = copy_every_key(cls.folder / "project")
        succeed("export", project, "-o", cls.folder / "plain", "--expressions")
        succeed("export", project, "-o", cls.folder / "engine", "--preset", "unity", "--scale", 0.3, "--mesh", "none")
        cls.documents = {file: load(file) for file in sorted(cls.folder.rglob("*.yaml"))}
        # The program writes this one, and never reads it.
        cls.expressions = {file: cls.documents.pop(file) for file in [cls.folder / "plain/expressions.yaml"]}

    def refusal_of(self, file, document):
        """Why the program cannot read the document in the place of the file, or None."""
        original = file.read_bytes()
        file.write_text(yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False))
        _, report = run("check", file.parents[1] if file.parent.name == "stamps" else file)
        file.write_bytes(original)
        unreadable = (problem["message"] for problem in report.get("problems", []) if problem["code"] == "unreadable")
        return report.get("error") or next(unreadable, None)

    def assert_same_verdict(self, file, path, value):
        """Gives the program's refusal."""
        document = changed(self.documents[file], path, value)
        refusal = self.refusal_of(file, document)
        fault = fault_in(document, schema_name_of(file))
        with self.subTest(file=str(file.relative_to(self.folder)), path=path, value="gone" if value is GONE else value):
            if refusal and not fault:
                # What a converted number may be depends on the scale.
                if not (is_converted(document, path) and "needs a number from" in refusal):
                    self.assertRegex(refusal, BEYOND_A_SCHEMA, "only the program refuses this")
            elif fault and not schema_is_stricter(file, path, value):
                self.assertTrue(refusal, f"only the schema refuses this: {fault}")
        return refusal

    def test_both_take_the_unchanged_files(self):
        for file, document in self.documents.items():
            self.assertIsNone(self.refusal_of(file, document), file)
            self.assertIsNone(fault_in(document, schema_name_of(file)), file)

    def test_the_files_use_every_key_of_the_schemas(self):
        used = defaultdict(set)
        for file, document in (self.documents | self.expressions).items():
            for _, node, schema in closed_maps_of(document, schema_name_of(file)):
                used[id(schema)] |= node.keys()
        unused = {
            f"{Path(address).name}#{'/'.join(map(str, path))}/{key}"
            for address, schema in SCHEMAS.items() for path, part in nodes_of(schema)
            if isinstance(part, dict) and part.get("additionalProperties") is False
            for key in part["properties"].keys() - used[id(part)]
            # What one schema borrows from another is tried there.
            if "/properties/" not in part["properties"][key].get("$ref", "")}
        # A warning takes a navmesh with more than 64 costs.
        self.assertEqual({key for key in unused if not key.endswith("/warning")}, set())

    def test_each_map_has_the_keys_that_its_reader_lists(self):
        for file, document in self.documents.items():
            for path, node, schema in closed_maps_of(document, schema_name_of(file)):
                keys = set(schema["properties"])
                if file.name == "game.yaml":
                    if NOT_READ_BACK & set(path):
                        continue
                    keys -= {"position", "positions", "forward"}
                    keys = {ENGINE_KEYS.get(key, key) for key in keys} if is_converted(document, path) else keys
                # All the keys of inputs are too many to list, but another kind's key brings this kind's list.
                stranger = ("event" if "tell" not in node else "heading") if "inputs" in path else NONSENSE
                refusal = self.refusal_of(file, changed(document, (*path, stranger), 1))
                listed = set(choices_in(refusal))
                if file.name == "game.yaml":
                    listed -= ONLY_IN_PROJECTS - keys
                # One reader serves several kinds of level, and may list a key that it refuses for this kind.
                listed -= {key for key in listed - keys
                           if "is only for" in (self.refusal_of(file, changed(document, (*path, key), 1)) or "")}
                with self.subTest(file=str(file.relative_to(self.folder)), path=path):
                    self.assertEqual(listed, keys, refusal)

    def test_the_scenario_has_every_kind_of_input_and_expectation(self):
        file = self.folder / "project/scenarios/all_inputs.yaml"
        for part in "inputs", "expect":
            kinds = choices_in(self.refusal_of(file, changed(self.documents[file], (part, 0), {})))
            self.assertTrue(kinds)
            self.assertLessEqual(set(kinds), {key for item in self.documents[file][part] for key in item})

    def test_ranges_and_choices_are_those_that_the_readers_name(self):
        tried = Counter()
        for file, document in self.documents.items():
            for path, node in nodes_of(document) if file.name != "game.yaml" else ():
                if type(node) not in (int, float, str):
                    continue
                refusal = self.assert_same_verdict(file, path, NONSENSE if isinstance(node, str) else -1e20)
                for choice in choices_in(refusal):
                    self.assert_same_verdict(file, path, choice)
                    tried["choices"] += 1
                if ends := re.search(r"from (-?[\d.]+) to (-?[\d.]+)", refusal or ""):
                    lowest, highest = (float(end) if "." in end else int(end) for end in ends.groups())
                    step = 1 if isinstance(lowest + highest, int) and highest > 10 else 1e-4
                    for number in lowest - step, lowest, highest, highest + step:
                        self.assert_same_verdict(file, path, number)
                    tried["ranges"] += 1
        self.assertGreater(min(tried["choices"], tried["ranges"]), 40, tried)

    def test_mutations(self):
        every = [(file, *mutation) for file, document in self.documents.items() for mutation in mutations_of(document)]
        count = min(int(os.environ.get("WAYWRIGHT_MUTATIONS", 600)), len(every))
        refused = Counter()
        for file, kind, path, value in random.Random(int(os.environ.get("WAYWRIGHT_SEED", 1))).sample(every, count):
            refused[kind] += bool(self.assert_same_verdict(file, path, value))
        print(f"\n{count} of {len(every)} mutations; refused: {dict(refused)}")
        for kind in "misspelt key", "wrong type", "missing", "out of range":
            self.assertGreater(refused[kind], count // 100, kind)


if __name__ == "__main__":
    unittest.main()
