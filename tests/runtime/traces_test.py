"""The manual's tick traces hold for the library and for a port, and the two agree on random runs."""

import json
import os
import random
import shutil
import tempfile
import unittest
from collections import Counter
from itertools import count, takewhile
from pathlib import Path

import port
from binding import ROOT, STATUSES, Datum, Game, Vec3, run_waywright, ww
from random_machines import random_machine

TRACES = ROOT / "docs/game-integration/traces"


class Host:
    def __init__(self, export):
        self.calls, self.statuses = [], {}
        self.answers = {name: port.BLANKS[sense["gives"]] for name, sense in export.needs["senses"].items()}
        self.answers |= {"self": {"entity": "npc"}, "player": {"entity": "player"}}

    def act(self, name, arguments, data):
        self.calls.append({name: arguments | ({"data": data} if data else {})})
        return self.statuses.get(name, "succeeded")

    def share(self, name, value):
        self.calls.append({"shared": {name: value}})

    def sense(self, name, _arguments):
        return self.answers[name]

    def state_left(self, path):
        self.calls.append({"left": path})


class LibraryMachine:
    """What port.Machine offers, through the C API."""

    def __init__(self, export, behavior, host):
        self.game = game = Game()
        def act(call, names):
            # All are fetched before any is read, as text must outlast later calls.
            values = [ww.CallArgumentAt(call, index) for index in range(len(names))]
            status = host.act(ww.CallName(call), dict(zip(names, map(game.from_c, values))), game.data(call))
            ww.CallReport(call, STATUSES.index(status))

        for name, action in export.needs["actions"].items():
            game.on_action(name, lambda call, names=action.get("parameters", {}): act(call, names))
        for name, sense in export.needs["senses"].items():
            if name not in ("self", "player"):
                game.on_sense(name, sense["gives"], lambda call: host.sense(ww.CallName(call), []))
        game.on_state_left(host.state_left)
        game.on_team_variable(host.share)
        assert game.load(export.folder) == (True, "")
        self.npc = ww.NpcNew(game.handle, "npc", behavior)
        self.names = export.game["behaviors"][behavior].get("variables", {})

    @property
    def variables(self):
        return {name: self.game.from_c(ww.NpcVariable(self.npc, name)) for name in self.names}

    def set(self, name, value):
        assert ww.NpcSetVariable(self.npc, name, self.game.to_c(value))

    def send(self, event):
        sender = ww.GameEntity(self.game.handle, event["sender"])
        data = [Datum(name.encode(), self.game.to_c(value)) for name, value in event.get("data", {}).items()]
        ww.NpcSendWithData(self.npc, event["name"], sender, event["lifetime"], Vec3(*event["position"]),
                           (Datum * len(data))(*data), len(data))

    def start(self):
        ww.NpcStart(self.npc)

    def tick(self):
        ww.NpcTick(self.npc)

    def state(self):
        return ww.NpcState(self.npc)

    def leaves(self):
        return list(takewhile(bool, (ww.NpcLeaf(self.npc, index) for index in count())))


class SavedMachine(LibraryMachine):
    """Goes on in another NPC, from its saved bytes, before every tick."""

    def tick(self):
        size = ww.NpcSave(self.npc, None, 0)
        saved = bytes(size)
        ww.NpcSave(self.npc, saved, size)
        old, self.npc = self.npc, ww.NpcNew(self.game.handle, "npc", ww.NpcBehavior(self.npc))
        ww.NpcFree(old)
        assert ww.NpcRestore(self.npc, saved, size)
        super().tick()


class PortMachine(port.Machine):
    def set(self, name, value):
        self.variables[name] = value


def play(kind, export, behavior, ticks):
    """Gives the ticks back, with what the machine did in place of what they expect."""
    host = Host(export)
    machine = kind(export, behavior, host)
    for number, tick in enumerate(ticks):
        host.calls = []
        host.answers |= tick.get("senses", {})
        host.statuses |= tick.get("statuses", {})
        for name, value in tick.get("set", {}).items():
            machine.set(name, value)
        for event in tick.get("send", []):
            machine.send(event)
        machine.tick() if number else machine.start()
        played = tick | {"calls": host.calls, "state": machine.state(), "variables": dict(machine.variables)}
        yield played | ({"leaves": machine.leaves()} if len(machine.leaves()) > 1 else {})


def export_of(project, scratch):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    run_waywright("export", project, "-o", folder, "--expressions")
    export = port.Export(folder)
    export.folder = folder
    return export


def random_ticks(export, behavior, dice, length=250):
    def draw(gives):
        return {"number": dice.choice([0, 0.5, 1, 1.5, 2, 5, 20, 30, 70, 100]), "boolean": dice.random() < 0.4,
                "text": dice.choice(["", "red", "blue"]), "position": [dice.randrange(3), 1, dice.randrange(3)],
                "entity": {"entity": dice.choice(["", "player", "other"])}}[gives]

    machine = port.Machine(export, behavior, None)
    events = sorted({each.event for each in machine.transitions if each.event}) + ["unheard"]
    numbers = [name for name, value in machine.variables.items() if type(value) in (int, float)]
    senses = {name: sense["gives"] for name, sense in export.needs["senses"].items() if name not in ("self", "player")}
    busy = dice.choice([0.02, 0.1, 0.4])
    yield {}
    for _ in range(length):
        data = {name: draw("number") for name in export.game.get("event_data", {}) if dice.random() < 0.7}
        yield {"senses": {name: dice.random() if name == "random" else draw(gives)
                          for name, gives in senses.items() if dice.random() < busy},
               "statuses": {name: dice.choices(STATUSES, [6, 3, 1])[0] for name in export.needs["actions"] if dice.random() < 0.3},
               "set": {name: draw("number") for name in numbers if dice.random() < busy / 8},
               "send": [{"name": name, "sender": draw("entity")["entity"], "position": draw("position"), "data": data,
                         "lifetime": dice.choice([0, 0.5, 1, 3])} for name in events if dice.random() < busy / 2]}


class TracesTest(unittest.TestCase):
    def setUp(self):
        self.scratch = self.enterContext(tempfile.TemporaryDirectory())

    def test_both_runtimes_follow_every_trace(self):
        export = export_of(TRACES / "project", self.scratch)
        traces = {file.stem: json.loads(file.read_text()) for file in TRACES.glob("*.json")}
        self.assertEqual(sorted(traces), sorted(export.game["behaviors"]))
        for behavior, trace in traces.items():
            for kind in (PortMachine, LibraryMachine):
                with self.subTest(behavior=behavior, kind=kind.__name__):
                    for expected, played in zip(trace["ticks"], play(kind, export, behavior, trace["ticks"]), strict=True):
                        self.assertEqual(played, expected)

    def test_the_runtimes_agree_on_random_runs(self):
        changes = 0
        for project in (TRACES / "project", ROOT / "samples/castle", ROOT / "samples/game/project"):
            export = export_of(project, self.scratch)
            for behavior in export.game["behaviors"]:
                for seed in range(8):
                    ticks = list(random_ticks(export, behavior, random.Random(seed)))
                    ported, own = (list(play(kind, export, behavior, ticks)) for kind in (PortMachine, LibraryMachine))
                    for number, (a, b) in enumerate(zip(ported, own)):
                        self.assertEqual(a, b, f"{behavior}, seed {seed}, tick {number}")
                    changes += sum(a["state"] != b["state"] for a, b in zip(own, own[1:]))
        self.assertGreater(changes, 1000)

    def test_the_runtimes_agree_on_random_machines(self):
        """WAYWRIGHT_SEED picks other machines."""
        dice = random.Random(int(os.environ.get("WAYWRIGHT_SEED", 1)))
        seen = Counter()
        for batch in range(12):
            project = Path(self.scratch) / f"project{batch}"
            shutil.copytree(TRACES / "project", project, ignore=shutil.ignore_patterns("behaviors"))
            (project / "behaviors").mkdir()
            for number in range(10):
                (project / f"behaviors/m{number}.yaml").write_text(json.dumps(random_machine(dice)))
            export = export_of(project, self.scratch)
            for behavior in export.game["behaviors"]:
                ticks = list(random_ticks(export, behavior, dice, 100))
                runs = [list(play(kind, export, behavior, ticks)) for kind in (PortMachine, LibraryMachine, SavedMachine)]
                for number, (ported, own, saved) in enumerate(zip(*runs)):
                    where = f"tick {number} of {(project / 'behaviors' / behavior).with_suffix('.yaml').read_text()}"
                    self.assertEqual(ported, own, where)
                    self.assertEqual(saved, own, where)
                    seen.update(regions="leaves" in own, changes=any("left" in call for call in own["calls"]))
        self.assertGreater(min(seen.values()), 2000, seen)


if __name__ == "__main__":
    unittest.main()
