format: 1
name: sentry
variables:
  health: 100
  calm: true
  mood: bored
  home: [1, 1, 1]
  foe: {entity: player}
  code: {text: "5"}
initial: watch
global:
  note: Always.
  enter:
    - log: awake
  execute:
    - set: {calm: health > 50}
  exit:
    - stop: {}
  transitions:
    - {name: die, to: dead, when: health <= 0}
states:
  watch:
    note: On duty.
    enter:
      - move_to: {target: "[2, 1, 2]", pace: 1.5}
    execute:
      - sing: {tune: sad}
    exit:
      - face: "[3, 1, 3]"
    transitions:
      - {to: rest, event: dawn, when: is_lit('gate'), for: 1, cooldown: 2, resume: true}
    initial: look
    states:
      look: {}
    properties: {pose: upright}
  rest:
    use: nap
    with: {length: 3}
    next: watch
    resume: true
  spare: {}
  dead:
    final: true
properties: {voice: low}
layout:
  rest:
    at: [200, 0]
  watch:
    at: [0, 0]
