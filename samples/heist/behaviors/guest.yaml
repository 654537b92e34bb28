format: 1
name: guest
initial: at_ease
states:
  at_ease:
    transitions:
      - {to: flee, event: shouting}
    initial: bench
    states:
      bench:
        note: The bench is for one, so the others wait their turn.
        steps:
          - occupy: {tag: seat, pace: 0.6}
          - crouch: {}
          - wait: {seconds: 6}
        next: stroll
      stroll:
        execute:
          - wander: {radius: 5, pace: 0.5, pause: 1}
        criteria: time_in_state > 8
        next: bench

  flee:
    criteria: time_in_state > 20
    next: at_ease
    initial: run
    states:
      run:
        execute:
          - flee_from: {target: event_position, pace: 1.6, distance: 32}
        transitions:
          - {to: cower, when: path_failed}
      cower:
        note: It is cornered.
        enter:
          - crouch: {}
