format: 1
name: guest
variables:
  health: 100
  danger: [0, 0, 0]
perception: {range: 6, field_of_view: 100, rise: 0.25, hearing: 3}
initial: at_ease
states:
  at_ease:
    transitions:
      - {to: flee, event: shouting}
      - {to: scream, when: awareness(player) >= 1 or can_hear(player)}
      - {to: /at_ease/curious, event: noise}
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

      curious:
        enter:
          - log: {message: "Oh! What was that?"}
        steps:
          - investigate: {target: event_position, pace: 0.8, look: 4}
        next: stroll

  scream:
    enter:
      - log: {message: A burglar! Help!}
      - raise: {event: shouting, to: nearby, radius: 80}
      - make_noise: {radius: 25}
      - stop: {}
    criteria: time_in_state > 0.5
    next: flee

  flee:
    enter:
      - set: {danger: "if(awareness(player) > 0.5 or can_hear(player), last_known_position(player), event_position)"}
    criteria: time_in_state > 20
    next: at_ease
    initial: run
    states:
      run:
        execute:
          - flee_from: {target: danger, pace: 1.6, distance: 32}
        transitions:
          - {to: cower, when: path_failed}

      cower:
        note: It is cornered.
        enter:
          - crouch: {}

layout:
  (global):
    at: [0, 204]

  at_ease:
    at: [189, 44]

  at_ease/bench:
    at: [7, 0]

  at_ease/curious:
    at: [0, 310]

  at_ease/stroll:
    at: [42, 187]

  flee:
    at: [232, 759]

  flee/cower:
    at: [3, 123]
    color: "#e8684a"

  flee/run:
    at: [0, 0]

  scream:
    at: [192, 525]

