format: 1
name: thief
extends: guard
variables:
  sight: 8
states:
  combat:
    transitions:
      - {to: previous, remove: true}
      - {to: hide, when: time_in_state > 4}
  hide:
    use: run_for_cover
    criteria: time_in_state > 8
    next: patrol
    resume: true
layout:
  hide:
    at: [-16, 420]
