format: 1
name: chaser
initial: hunt
states:
  hunt:
    note: Its agent decides how it gets there.
    enter:
      - move_to: {target: player, within: 1}
    transitions:
      - {to: gloat, when: distance(player) < 1.5}
      - {to: lurk, when: path_failed}

  gloat:
    execute:
      - face: {target: player}
    criteria: distance(player) > 2.5
    next: hunt

  lurk:
    execute:
      - wait: {seconds: 1}
    criteria: waited
    next: hunt

