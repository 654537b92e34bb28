format: 1
name: drone
variables:
  health: 100
perception: {range: 6, field_of_view: 120, rise: 0.6, decay: 3}
initial: patrol
states:
  patrol:
    execute:
      - follow_route: {}
    transitions:
      - {to: shadow, when: awareness(player) >= 1}
      - {to: powerless, event: power_cut}

  shadow:
    note: It keeps the player in sight, so the guards know where to go.
    enter:
      - log: {message: Intruder detected.}
      - raise: {event: alarm, to: team}
      - raise: {event: shouting, to: nearby, radius: 80}
    execute:
      - move_to_best: {query: overwatch, target: last_known_position(player), pace: 1.3}
    transitions:
      - {to: patrol, when: "not can_see(player, 9, 360)", for: 3}
      - {to: powerless, event: power_cut}

  powerless:
    note: The fuse box in the shed blinds it for a while.
    enter:
      - log: {message: Power lost. My camera is off for a minute.}
      - stop: {}
    criteria: time_in_state > 60
    next: patrol

layout:
  (global):
    at: [131, 10]

  patrol:
    at: [291, 0]

  powerless:
    at: [294, 326]

  shadow:
    at: [107, 123]

