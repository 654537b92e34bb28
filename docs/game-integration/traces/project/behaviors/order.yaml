format: 1
name: order
initial: outer
global:
  enter: [say: global enter]
  execute: [say: global execute]
states:
  outer:
    enter: [say: outer enter]
    execute: [say: outer execute]
    exit: [say: outer exit]
    transitions:
      - {to: other, when: b}
    criteria: substate_finished
    next: other
    initial: first
    states:
      first:
        enter: [say: first enter]
        execute: [say: first execute]
        exit: [say: first exit]
        criteria: c
        transitions:
          - {to: last, when: a}
      last:
        enter: [say: last enter]
        final: true
  other:
    enter: [say: other enter]
    transitions:
      - {to: outer}
