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
    with: {seconds: 8}
    next: patrol
    resume: true

layout:
  hide:
    at: [-264, 60]

