format: 1
name: globals
variables: {health: 100}
initial: work
global:
  execute:
    - set: {health: "min(health + 4 * dt, 100)"}
  transitions:
    - {to: dead, when: health <= 1}
    - {to: stunned, when: a}
    - {to: flee, when: health < 25}
states:
  work:
    execute: [say: work]
  stunned:
    transitions:
      - {to: work, when: b}
  flee:
    criteria: health > 60
    next: previous
  dead:
    enter: [say: dies]
    execute: [say: never said]
    final: true
