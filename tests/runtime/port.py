"""A second runtime, made from an export alone by the rules in the manual. It shares no code with the first."""

import math
import posixpath
from dataclasses import dataclass, field

import yaml
from port_expressions import BLANKS, OPERATORS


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


@dataclass(eq=False)
class Event:
    name: str = ""
    sender: str = ""
    position: list = field(default_factory=lambda: [0, 0, 0])
    data: dict = field(default_factory=dict)
    first: int = 0
    last: int = 0
    keeper: object = None
    original: object = None


class Transition:
    def __init__(self, source, written, when, export):
        self.source, self.to, self.when, self.event = source, written["to"], when, written.get("event")
        self.resume = written.get("resume", False)
        self.hold, self.cooldown, self.delay = (export.ticks_in(written.get(key, 0)) for key in ("for", "cooldown", "delay"))
        self.held = self.wakes = 0


@dataclass
class Move:
    """A transition or a choice that has been selected."""
    domain: object
    target: object
    transition: Transition = None
    event: Event = None


class State:
    def __init__(self, path, written, parent, parsed, export):
        self.path, self.parent, self.code = path, parent, parsed[path or "(global)"]
        self.final, self.has_next = written.get("final", False), "next" in written
        self.children = {name: State(f"{path}/{name}".lstrip("/"), child or {}, self, parsed, export)
                         for name, child in written.get("states", {}).items()}
        self.parallel = written.get("parallel", False) and bool(self.children)
        self.select = written.get("select")
        self.options = [child for child in self.children.values() if self.select and "score" in child.code]
        self.margin, self.min_time = written.get("margin", 0.05), export.ticks_in(written.get("min_time", 0.5))
        self.initial = self.options[0] if self.options else self.children.get(written.get("initial"))
        self.transitions = [Transition(self, each, when, export)
                            for each, when in zip(written.get("transitions", []), self.code.get("when", []))]
        if self.has_next:
            edge = {"to": written["next"], "resume": written.get("resume", False)}
            self.transitions.append(Transition(self, edge, self.code["criteria"], export))
        self.active, self.event, self.data = False, Event(), {}
        self.forget()

    def forget(self):
        self.current, self.left, self.ticks = None, [], 0
        self.step, self.step_status, self.began_with = 0, None, {}
        for transition in self.transitions:
            transition.held = 0

    def ancestors(self):
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def contains(self, other):
        return self is other or self in other.ancestors()

    def all(self):
        return [self] + [each for child in self.children.values() for each in child.all()]

    def active_children(self):
        return [child for child in self.children.values() if child.active]

    def region(self):
        return next(each for each in [self, *self.ancestors()] if not each.parent or each.parent.parallel)

    def toward(self, inner):
        return next(child for child in self.children.values() if child.contains(inner))


class Machine:
    """`host` has act(name, arguments, data), which gives a status, sense(name, arguments), state_left(path)
    and share(name, value)."""

    def __init__(self, export, behavior, host):
        written = export.game["behaviors"][behavior]
        self.export, self.host = export, host
        self.variables = {name: starting_value(value) for name, value in written.get("variables", {}).items()}
        self.root = State("", {**written, **written.get("global", {})}, None, export.parsed[behavior], export)
        self.states = {state.path: state for state in self.root.all()}
        self.transitions = [each for state in self.states.values() for each in state.transitions]
        self.now, self.waiting, self.tested, self.stopped = 0, [], None, False

    def active(self):
        return [state for state in self.states.values() if state.active]

    def leaves(self):
        return [state.path for state in self.active() if not state.active_children()]

    def state(self):
        return self.leaves()[0]

    # Expressions and actions

    def value(self, tree, state):
        word, *parts = tree
        event = self.tested or state.region().event
        if word in ("number", "boolean", "text"):
            return parts[0]
        if word == "variable":
            return self.variables[parts[0]]
        if word in ("and", "or"):
            left = self.value(parts[0], state)
            return left if left == (word == "or") else self.value(parts[1], state)
        if word == "if":
            return self.value(parts[1] if self.value(parts[0], state) else parts[2], state)
        if word == "sense":
            return self.host.sense(parts[0], [self.value(part, state) for part in parts[1:]])
        if word == "time_in_state":
            timed = state if state.parent else state.current
            return (timed.ticks if timed else 0) / self.export.game["tick_rate"]
        if word == "substate_finished":
            return self.substate_finished(state)
        if word == "steps_done":
            return 0 < state.step == len(state.code.get("steps", []))
        if word == "step_failed":
            return any(each.step_status == "failed" for each in state.all() if each.active)
        if word in ("none", "event_sender"):
            return {"entity": "" if word == "none" else event.sender}
        if word == "event_data":
            data = self.tested.data if self.tested else {**self.root.data, **state.region().data}
            return data.get(parts[0], BLANKS[parts[1]])
        if word.startswith("event_"):
            return getattr(event, word.removeprefix("event_"))
        return OPERATORS[word](*(self.value(part, state) for part in parts))

    def finished(self, state):
        return state.final or self.value(state.code.get("criteria", ["boolean", False]), state)

    def substate_finished(self, state):
        if not state.parallel:
            return bool(state.current) and self.finished(state.current)
        return all(self.finished(region) or ("criteria" not in region.code and region.current
                                             and not region.current.has_next and self.finished(region.current))
                   for region in state.children.values())

    def argument(self, tree, state, began_with, key):
        if key not in began_with or isinstance(began_with[key], (str, dict)):
            began_with[key] = self.value(tree, state)
        return began_with[key]

    def run(self, state, actions, is_step=False):
        status = "succeeded"
        for action in actions:
            if "set" in action:
                self.variables[action["set"]] = self.value(action["to"], state)
                if action["set"].startswith("team."):
                    self.host.share(action["set"], self.variables[action["set"]])
            else:
                began_with = state.began_with if is_step else {}
                arguments, data = ({name: self.argument(tree, state, began_with, (state.step, key, name))
                                    for name, tree in action.get(key, {}).items()} for key in ("arguments", "data"))
                status = self.host.act(action["action"], arguments, data)
        return status

    def run_steps(self, state):
        steps = state.code.get("steps", [])
        while state.step < len(steps) and state.step_status != "failed":
            took_time, state.step_status = state.step_status == "running", self.run(state, steps[state.step], True)
            if state.step_status != "succeeded":
                return
            state.step += 1
            if took_time:
                return

    # Entering and leaving

    def enter(self, state, resumes, target):
        if not resumes:
            state.forget()
        state.active = True
        self.run(state, state.code.get("enter", []))
        self.enter_inside(state, resumes, target)
        self.stopped |= state.final and state.parent is self.root

    def enter_inside(self, state, resumes, target):
        if state.parallel:
            state.current = next(iter(state.children.values()))
            for region in state.children.values():
                self.enter(region, resumes, target)
        elif state.children:
            if target is not None and state in target.ancestors():
                inner = state.toward(target)
            elif resumes and state.current:
                inner = state.current
            else:
                inner = (state.options and self.pick(state, self.scores(state))) or state.initial
            is_known = inner is state.current or inner in state.left
            state.left = [each for each in [state.current, *state.left] if each and each is not inner]
            state.current = inner
            self.enter(inner, resumes and is_known, target)

    def leave_inside(self, domain):
        for state in reversed(domain.all()[1:]):
            if state.active:
                self.run(state, state.code.get("exit", []))
                state.active = False
                self.waiting = [each for each in self.waiting if each.keeper not in state.transitions]
                self.host.state_left(state.path)

    def arrive(self, move):
        group = move.domain
        if group.parallel:
            self.enter_inside(group, False, move.target)
            return
        inner = group.toward(move.target)
        goes_back = bool(move.transition) and move.transition.to == "previous"
        resumes = inner in group.left and (goes_back or bool(move.transition) and move.transition.resume)
        group.left = [each for each in ([] if goes_back else [group.current]) + group.left if each is not inner]
        group.current = inner
        self.enter(inner, resumes, move.target)

    # Choices

    def scores(self, state):
        return {option: self.value(option.code["score"], option) for option in state.options}

    def pick(self, state, scores):
        if state.select == "best":
            return max(scores, key=scores.get)
        weights = {option: score for option, score in scores.items() if score > 0}
        left = weights and self.host.sense("random", [0, 1]) * sum(weights.values())
        for option, weight in weights.items():
            left -= weight
            if left < 0:
                return option
        return None

    def stuck(self, state):
        return "'step_failed'" not in str(state.code) and (
            state.step_status == "failed" or (not state.options and any(map(self.stuck, state.active_children()))))

    def reconsider(self, state):
        scores, current = self.scores(state), state.current
        if current.ticks < state.min_time or current.final:
            return None
        if (not current.has_next and self.finished(current)) or self.stuck(current):
            return self.pick(state, scores)
        if current not in scores:
            return None
        if state.select == "random":
            return None if scores[current] > 0 else self.pick(state, scores)
        best = self.pick(state, scores)
        return best if scores[best] > scores[current] + state.margin else None

    # Events and transitions

    def send(self, event):
        if not self.stopped and any(transition.event == event["name"] for transition in self.transitions):
            namesakes = [each for each in self.waiting if each.name == event["name"] and not each.keeper]
            if len(namesakes) == 64:
                self.waiting.remove(namesakes[0])
            self.waiting.append(Event(event["name"], event["sender"], event["position"], event.get("data", {}),
                                      self.now + 1, self.now + max(1, self.export.ticks_in(event["lifetime"]))))

    def keep_delayed_events(self):
        for transition in self.transitions:
            kept = [each.original for each in self.waiting if each.keeper is transition]
            for event in list(self.waiting) if transition.delay > 1 and transition.source.active else []:
                if event.name == transition.event and not event.keeper and event not in kept:
                    later = transition.delay - 1
                    self.waiting.append(Event(event.name, event.sender, event.position, event.data,
                                              event.first + later, event.last + later, transition, event))

    def holds_with(self, transition, event):
        self.tested = event
        holds = self.value(transition.when, transition.source)
        self.tested = None
        return holds

    def move_of(self, transition, event=None):
        source = transition.source
        group = source.parent or source
        if transition.to == "previous":
            return Move(group, (group.left + [group.initial])[0], transition, event)
        target = self.states[posixpath.normpath(posixpath.join("/" + group.path, transition.to))[1:]]
        domains = [each for each in source.ancestors() if not each.parallel and each in target.ancestors()]
        return Move(domains[0] if domains else self.root, target, transition, event)

    def test(self, transition):
        if transition.held < transition.hold or self.now < transition.wakes:
            return None
        keeper = transition if transition.delay > 1 else None
        due = [each for each in self.waiting if (each.name, each.keeper) == (transition.event, keeper) and each.first <= self.now]
        for event in due if transition.event else [None]:
            if transition.hold > 0 or self.holds_with(transition, event):
                return self.move_of(transition, event)
        return None

    def select(self, state):
        move = next(filter(None, map(self.test, state.transitions)), None)
        if move and not (state is self.root and move.target.active):
            return [move]
        if not move and state.options and (chosen := self.reconsider(state)):
            return [Move(state, chosen)]
        return [each for child in state.active_children() for each in self.select(child)]

    def leads_back(self, event, left):
        takers = [self.move_of(each) for each in self.transitions if each.source.active and each.event == event.name]
        takers = [move for move in takers if move.transition.source.parent or not move.target.active]
        verdicts = {left.contains(move.target) for move in takers}
        if len(verdicts) < 2:
            return True in verdicts
        return next((left.contains(move.target) for move in takers if self.holds_with(move.transition, event)), False)

    def decide(self):
        moves = []
        for move in self.select(self.root):
            if not any(move.domain.contains(other.domain) or other.domain.contains(move.domain) for other in moves):
                moves.append(move)
        older = [(move.domain.current, self.waiting[:self.waiting.index(move.event)]) for move in moves if move.event]
        for move in moves:
            if move.transition:
                move.transition.wakes = self.now + move.transition.cooldown
                if move.transition.source is not self.root:
                    move.transition.held = 0
            if move.event:
                self.waiting = [each for each in self.waiting if each not in (move.event, move.event.original)]
                for state in move.domain.all() + move.domain.ancestors():
                    state.event, state.data = move.event, {**state.data, **move.event.data}
        for move in reversed(moves):
            self.leave_inside(move.domain)
        for move in moves:
            self.arrive(move)
        for left, events in older:
            for event in [] if left.active or self.stopped else events:
                if event in self.waiting and not event.keeper and self.leads_back(event, left):
                    self.waiting.remove(event)

    def start(self):
        self.enter(self.root, False, None)

    def tick(self):
        self.now += 1
        for state in self.active():
            state.ticks += 1
        if self.stopped:
            return
        self.waiting = [each for each in self.waiting if each.last >= self.now]
        self.keep_delayed_events()
        self.run(self.root, self.root.code.get("execute", []))
        for transition in self.transitions:
            if transition.hold and transition.source.active:
                transition.held = transition.held + 1 if self.value(transition.when, transition.source) else 0
        self.decide()
        for state in [] if self.stopped else self.active()[1:]:
            self.run(state, state.code.get("execute", []))
            self.run_steps(state)
