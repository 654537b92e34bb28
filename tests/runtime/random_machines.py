"""Behaviors that use every rule at once, for the traces' project."""

import posixpath

CONDITIONS = ["a", "b", "c", "not a", "a and b", "b or c", "level > 2", "time_in_state >= 1", "substate_finished",
              "step_failed", "steps_done", "event.loudness > 1", "event_sender == player", "count % 3 == 1", "busy"]
SCORES = ["level", "1", "2 - level", "if(a, 3, 0)", "clamp(count % 5, 1, 3)", "time_in_state"]
ACTIONS = [{"say": "hello"}, {"point": {"at": "event_position * 2", "times": "event.loudness"}},
           {"set": {"count": "count + 1"}}, {"set": {"team.alert": "lerp(team.alert, level, 0.5)", "count": "count + 2"}},
           {"raise": {"event": "bell", "data": {"loudness": "count"}}}]


def tree(dice, path, depth, paths):
    state = paths[path] = {}
    if depth == 0 or dice.random() < (0.7, 0.45, 0.2, 0)[depth - 1]:
        state["states"] = {name: tree(dice, f"{path}/{name}", depth + 1, paths) for name in "pqr"[:dice.randint(2, 3)]}
        rule = dice.choice(["initial", "initial", "parallel", "parallel", "select"])
        state[rule] = {"initial": dice.choice(list(state["states"])), "parallel": True,
                       "select": dice.choice(["best", "random"])}[rule]
        if rule == "select":
            state |= {"margin": dice.choice([0, 0.6]), "min_time": dice.choice([0, 0.5, 1])}
            for name, child in state["states"].items():
                if name == "q" or dice.random() < 0.8:
                    child["score"] = dice.choice(SCORES)
    return state


def target(dice, path, paths):
    whole = state_near(dice, path, paths)
    group, name = posixpath.split(whole)
    way = posixpath.relpath(group or "/", posixpath.dirname(path) or "/")
    return whole if dice.random() < 0.7 else f"{way}/{name}".removeprefix("./")


def state_near(dice, path, paths):
    group = path.rpartition("/")[0]
    while paths[group].get("parallel") and group and dice.random() < 0.5:
        path, group = group, group.rpartition("/")[0]
    near = [f"{group}/{name}" for name in paths[group]["states"]]
    return dice.choice(near if dice.random() < 0.6 else list(paths)[1:])


def transition(dice, path, paths):
    can_go_back = not paths[path.rpartition("/")[0]].get("parallel")
    written = {"to": "previous" if can_go_back and dice.random() < 0.15 else target(dice, path, paths)}
    if dice.random() < 0.5:
        written["event"] = dice.choice(["knock", "bell"])
    if "event" not in written or dice.random() < 0.3:
        written["when"] = dice.choice(CONDITIONS)
    extras = [{}, {}, {"resume": True}, {"for": 0.5}, {"cooldown": 2}] + [{"delay": 0.75}] * ("event" in written)
    # One near the top that held often would leave nothing inside it to be tested.
    return written | dice.choice(extras) | ({"cooldown": 6} if path.count("/") < 2 else {})


def random_machine(dice):
    paths = {}
    top = tree(dice, "", 0, paths)
    for path, state in list(paths.items())[1:]:
        state["enter"] = [{"say": f"'{path}'"}]
        for key, share in ("execute", 0.3), ("steps", 0.3), ("exit", 0.2):
            if dice.random() < share:
                state[key] = dice.choices(ACTIONS, k=dice.randint(1, 3))
        state["transitions"] = [transition(dice, path, paths) for _ in range(dice.randint(0, 2))]
        if dice.random() < 0.2:
            state["criteria"] = dice.choice(CONDITIONS[:8])
        if ("criteria" in state or "steps" in state or "parallel" in state) and dice.random() < 0.5:
            state["next"] = target(dice, path, paths)
        if path.count("/") > 1 and dice.random() < 0.1:
            state["final"] = True
    return {"format": 1, "variables": {"count": 0, "team.alert": 0}, "define": {"busy": "a and level > 1"},
            "global": {"transitions": [transition(dice, "", paths) for _ in range(dice.randint(0, 2))]}} | top
