format: 1
name: sentry
variables: {health: 100, calm: true, mood: bored, home: [1, 1, 1], foe: {entity: player}, code: {text: "5"}}
initial: watch
global:
  note: Always.
  enter: [{log: awake}]
  execute: [{set: {calm: health > 50}}]
  exit: [stop]
  transitions:
    - {name: die, to: dead, when: health <= 0}
states:
  watch:
    note: On duty.
    enter: [{move_to: {target: [2, 1, 2], pace: 1.5}}]
    execute: [{sing: {tune: sad}}]
    exit: [{face: [3, 1, 3]}]
    initial: look
    states:
      look: {}
    transitions:
      - {to: rest, event: dawn, when: "is_lit('gate')", for: 1, cooldown: 2, resume: true}
    properties: {pose: upright}
  rest: {use: nap, with: {length: 3}, next: watch, resume: true}
  spare: {}
  dead: {final: true}
properties: {voice: low}
layout:
  watch: {at: [0, 0], color: "#aa9977", collapsed: true, note: Stays put, edges: {rest: {label: tired, bend: [90, 60]}}}
  rest: [200, 0]
