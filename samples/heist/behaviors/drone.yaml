format: 1
name: drone
perception: {range: 6, field_of_view: 120, rise: 0.6, decay: 3}
initial: patrol
states:
  patrol:
    execute:
      - follow_route: {}
    transitions:
      - {to: shadow, when: awareness(player) >= 1}

  shadow:
    note: It keeps the player in sight, so the guards know where to go.
    enter:
      - raise: {event: alarm, to: team}
      - raise: {event: shouting, to: nearby, radius: 80}
    execute:
      - move_to_best: {query: overwatch, target: last_known_position(player), pace: 1.3}
    transitions:
      - {to: patrol, when: "not can_see(player, 9, 360)", for: 3}
