"""A second runtime, made from an export alone by the rules in the manual. It shares no code with the first."""

import math
from itertools import takewhile

import yaml

BLANKS = {"number": 0, "boolean": False, "text": "", "position": [0, 0, 0], "entity": {"entity": ""}}


def by_axis(operation):
    return lambda a, b: list(map(operation, a, b)) if isinstance(a, list) else operation(a, b)


OPERATORS = {
    "not": lambda a: not a, "negate": lambda a: -a, "abs": abs, "min": min, "max": max,
    "equal": lambda a, b: a == b, "not_equal": lambda a, b: a != b,
    "less": lambda a, b: a < b, "less_or_equal": lambda a, b: a <= b,
    "greater": lambda a, b: a > b, "greater_or_equal": lambda a, b: a >= b,
    "add": by_axis(lambda a, b: a + b), "subtract": by_axis(lambda a, b: a - b),
    "multiply": lambda a, b: a * b, "divide": lambda a, b: a / b, "remainder": math.fmod,
    "position": lambda *axes: list(axes),
}


def starting_value(written):
    if written == {"entity": "none"}:
        return BLANKS["entity"]
    return written.get("text", written) if isinstance(written, dict) else written


class Export:
    def __init__(self, folder):
        self.game = yaml.safe_load((folder / "game.yaml").read_text())
        self.parsed = yaml.safe_load((folder / self.game["expressions"]).read_text())["behaviors"]
        self.needs = self.game["needs"]

    def ticks_in(self, seconds):
        return max(0, math.ceil(seconds * self.game["tick_rate"] - 1e-9))


class Transition:
    def __init__(self, written, when, export):
        self.to, self.when, self.event = written["to"], when, written.get("event")
        self.resume = written.get("resume", False)
        self.hold, self.cooldown = export.ticks_in(written.get("for", 0)), export.ticks_in(written.get("cooldown", 0))
        self.held = self.wakes = 0


class State:
    def __init__(self, path, written, parent, parsed, export):
        self.path, self.parent, self.code = path, parent, parsed[path or "(global)"]
        self.final = written.get("final", False)
        self.children = {name: State(f"{path}/{name}".lstrip("/"), child or {}, self, parsed, export)
                         for name, child in written.get("states", {}).items()}
        self.initial = self.children.get(written.get("initial"))
        self.transitions = [Transition(each, when, export)
                            for each, when in zip(written.get("transitions", []), self.code.get("when", []))]
        if "next" in written:
            edge = {"to": written["next"], "resume": written.get("resume", False)}
            self.transitions.append(Transition(edge, self.code["criteria"], export))
        self.current, self.left, self.ticks = None, [], 0


class Machine:
    """`host` has act(name, arguments), sense(name, arguments) and state_left(path)."""

    def __init__(self, export, behavior, host):
        written = export.game["behaviors"][behavior]
        self.export, self.host = export, host
        self.variables = {name: starting_value(value) for name, value in written.get("variables", {}).items()}
        root = {**written.get("global", {}), "states": written["states"], "initial": written["initial"]}
        self.root = State("", root, None, export.parsed[behavior], export)
        self.now, self.waiting = 0, []
        self.event = {"name": "", "sender": "", "position": [0, 0, 0]}

    def active(self):
        chain = [self.root]
        while chain[-1].current:
            chain.append(chain[-1].current)
        return chain

    def state(self):
        return self.active()[-1].path

    def value(self, tree, state):
        word, *parts = tree
        if word in ("number", "boolean", "text"):
            return parts[0]
        if word == "variable":
            return self.variables[parts[0]]
        if word in ("and", "or"):
            left = self.value(parts[0], state)
            return left if left == (word == "or") else self.value(parts[1], state)
        if word == "sense":
            return self.host.sense(parts[0], [self.value(part, state) for part in parts[1:]])
        if word == "time_in_state":
            timed = state if state.parent else state.current
            return (timed.ticks if timed else 0) / self.export.game["tick_rate"]
        if word == "substate_finished":
            inner = state.current
            return bool(inner) and (inner.final or self.value(inner.code.get("criteria", ["boolean", False]), inner))
        if word in ("none", "event_sender"):
            return {"entity": "" if word == "none" else self.event["sender"]}
        if word.startswith("event_"):
            return self.event[word.removeprefix("event_")]
        return OPERATORS[word](*(self.value(part, state) for part in parts))

    def run(self, state, phase):
        for action in state.code.get(phase, []):
            if "set" in action:
                self.variables[action["set"]] = self.value(action["to"], state)
            else:
                self.host.act(action["action"],
                              {name: self.value(tree, state) for name, tree in action.get("arguments", {}).items()})

    def enter(self, state, resumes):
        if not resumes:
            state.current, state.left, state.ticks = None, [], 0
            for transition in state.transitions:
                transition.held = 0
        self.run(state, "enter")
        state.current = state.current if resumes else state.initial
        if state.current:
            self.enter(state.current, resumes)

    def leave(self, state):
        if state.current:
            self.leave(state.current)
        self.run(state, "exit")
        self.host.state_left(state.path)

    def start(self):
        self.enter(self.root, False)

    def send(self, event):
        if any(transition.event == event["name"] for transition in self.transitions_under(self.root)):
            last = self.now + max(1, self.export.ticks_in(event["lifetime"]))
            namesakes = [each for each in self.waiting if each["name"] == event["name"]]
            if len(namesakes) == 64:
                self.waiting = [each for each in self.waiting if each is not namesakes[0]]
            self.waiting.append({**event, "last": last})

    def transitions_under(self, state):
        return state.transitions + [each for child in state.children.values() for each in self.transitions_under(child)]

    def fires(self, transition, state):
        """The events that it would take, which are none or one; or None if it does not hold."""
        if transition.held < transition.hold or self.now < transition.wakes:
            return None
        taken = self.event
        for events in [[each] for each in self.waiting if each["name"] == transition.event] if transition.event else [[]]:
            self.event = events[0] if events else taken
            holds = transition.hold > 0 or self.value(transition.when, state)
            self.event = taken
            if holds:
                return events
        return None

    def decide(self):
        for state in self.active():
            group = state.parent or state
            for transition in state.transitions:
                events = self.fires(transition, state)
                if events is None:
                    continue
                source, target, older = group.current, self.target(transition, group), []
                if state is self.root and target is group.current:
                    break
                for self.event in events:
                    older = list(takewhile(lambda each: each is not self.event, self.waiting))
                    self.waiting = [each for each in self.waiting if each is not self.event]
                transition.wakes = self.now + transition.cooldown
                if state is not self.root:
                    transition.held = 0
                self.go(group, target, transition.to == "previous", transition.resume)
                for event in older if target is not source else []:
                    if self.leads_back(event, source):
                        self.waiting = [each for each in self.waiting if each is not event]
                return

    def target(self, transition, group):
        return (group.left + [group.initial])[0] if transition.to == "previous" else group.children[transition.to]

    def leads_back(self, event, left):
        takers = [(state, each, self.target(each, state.parent or state))
                  for state in self.active() for each in state.transitions if each.event == event["name"]]
        takers = [(state, each, to is left) for state, each, to in takers if state.parent or to is not state.current]
        verdicts = {back for _, _, back in takers}
        if len(verdicts) < 2:
            return True in verdicts
        taken, self.event = self.event, event
        verdict = next((back for state, each, back in takers if self.value(each.when, state)), False)
        self.event = taken
        return verdict

    def go(self, group, target, goes_back, resume):
        source = group.current
        self.leave(source)
        was_listed = target in group.left
        group.left = [each for each in group.left if each is not target]
        if not goes_back and target is not source:
            group.left.insert(0, source)
        group.current = target
        self.enter(target, was_listed and (goes_back or resume))

    def tick(self):
        self.now += 1
        for state in self.active():
            state.ticks += 1
        if self.root.current.final:
            return
        self.waiting = [each for each in self.waiting if each["last"] >= self.now]
        self.run(self.root, "execute")
        for state in self.active():
            for transition in state.transitions:
                if transition.hold:
                    transition.held = transition.held + 1 if self.value(transition.when, state) else 0
        self.decide()
        for state in [] if self.root.current.final else self.active()[1:]:
            self.run(state, "execute")
