"""What we ship and what the program writes passes the schemas."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlparse

import jsonschema
from schema_support import (DRAFTS, SCHEMAS, SOURCE, address_of, copy_every_key, fault_in, load, nodes_of,
                            schema_name_of, succeed)

SAMPLES = [file.parent for file in sorted(SOURCE.glob("samples/**/waywright.yaml"))]
SAMPLES.append(SOURCE / "docs/game-integration/traces/project")


class Validity(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_valid(self, *folders):
        files = [file for folder in folders for file in sorted(folder.rglob("*.yaml"))]
        self.assertTrue(files)
        for file in files:
            with self.subTest(file=str(file)):
                self.assertIsNone(fault_in(load(file), schema_name_of(file)))

    def test_the_schemas_are_draft_7_and_need_no_network(self):
        self.assertEqual(DRAFTS, {jsonschema.Draft7Validator.META_SCHEMA["$schema"]})
        for address, schema in SCHEMAS.items():
            jsonschema.Draft7Validator.check_schema(schema)
            resolver = jsonschema.RefResolver(address, schema, store=SCHEMAS)
            for path, node in nodes_of(schema):
                if path and path[-1] == "$ref":
                    self.assertEqual(urlparse(node).scheme, "", node)
                    resolver.resolve(node)
                elif isinstance(node, dict) and "$ref" in node:
                    self.assertLessEqual(node.keys(), {"$ref", "description"}, "draft 7 ignores the rest")

    def test_the_standard_actions_are_those_of_the_manual(self):
        # A test of the core holds the manual to the program.
        manual = (SOURCE / "docs/behaviors/actions-and-senses.md").read_text().split("## Senses")[0]
        rows = re.findall(r"^\| `(\w+)` \| (.*?) \| (.*) \|$", manual, re.MULTILINE)
        actions = SCHEMAS[address_of("actions")]["definitions"]["action"]["properties"]
        self.assertEqual(
            {name: (list(action.get("properties", [])), action["description"]) for name, action in actions.items()},
            {name: (re.findall(r"`(\w+)`", parameters), summary) for name, parameters, summary in rows})

    def test_samples_and_frozen_projects(self):
        self.assertGreaterEqual(len(SAMPLES), 3)
        self.assert_valid(*SAMPLES, SOURCE / "tests/frozen")

    def test_exports(self):
        every_key = copy_every_key(self.folder / "every_key")
        for number, project in enumerate(SAMPLES):
            succeed("export", project, "-o", self.folder / f"{number}", "--expressions")
            succeed("export", project, "-o", self.folder / f"{number}-unity", "--preset", "unity", "--mesh", "none")
        for preset, scale in ("godot", 0.001), ("unity", 0.3), ("unreal", 100):
            succeed("export", every_key, "-o", self.folder / preset, "--preset", preset, "--scale", scale)
        succeed("export", every_key, "-o", self.folder / "zone", "--level", "yard", "--zone", "porch")
        self.assert_valid(self.folder)

    def test_a_malformed_expression_is_refused(self):
        def fault_with(tree):
            return fault_in({"format": 1, "behaviors": {"guard": {"idle": {"criteria": tree}}}}, "expressions")

        one = ["number", 1]
        self.assertIsNone(fault_with(["less", ["sense", "distance", ["position", one, one, one]], one]))
        for tree in [], ["plus", one, one], ["add", one], ["not", one, one], ["number", "1"], ["sense", "near", 1]:
            self.assertTrue(fault_with(["not", tree]), tree)

    def test_imports(self):
        project = self.folder / "project"
        succeed("import", "--generate", "--size", "16,8,16", "-o", project)
        succeed("import", "--generate", "--kind", "planet", "--detail", 2, "-o", project)
        succeed("export", project, "-o", self.folder / "out", "--vox", "--mesh", "obj")
        # Another YAML reader would take these names for a boolean and a number if they went unquoted.
        (self.folder / "no.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..@\nS.T\n")
        (self.folder / "010.raw").write_bytes(bytes(range(32)))
        (self.folder / "cave.tmx").write_text(
            '<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">'
            '<objectgroup name="walls"><object name="floor" x="0" y="24" width="32" height="8">'
            '<properties><property name="damp" type="bool" value="true"/></properties></object></objectgroup></map>')
        (self.folder / "ramp.obj").write_text("v 0 0 0\nv 2 0 0\nv 0 1 2\nf 1 2 3\n")
        voxels = next((self.folder / "out/vox").iterdir())
        for file in voxels, *(self.folder / name for name in ("no.map", "010.raw", "cave.tmx", "ramp.obj")):
            succeed("import", file, "-o", project)
        self.assertLessEqual({"no", "010", "cave", "ramp"}, {load(file)["name"] for file in project.glob("levels/*.yaml")})
        self.assert_valid(self.folder)

    def test_recordings(self):
        for project in (SOURCE / "tests/frozen").glob("*/recordings"):
            shutil.copytree(project, self.folder / "recordings", dirs_exist_ok=True)
        self.assertTrue(any(load(file)["inputs"] for file in self.folder.rglob("*.yaml")))
        self.assert_valid(self.folder)


if __name__ == "__main__":
    unittest.main()
