format: 1
name: watchman
variables:
  sight: 9
initial: patrol
states:
  patrol:
    execute:
      - follow_route: {pace: 0.7}
    transitions:
      - {to: alert, when: "can_see(player, sight)", cooldown: 12}
  alert:
    criteria: substate_finished
    next: previous
    transitions:
      - {to: previous, when: "not can_see(player, sight)", for: 2}
    initial: chase
    states:
      chase:
        enter:
          - say: Who goes there?
        execute:
          - move_to: {target: player, pace: 1.3}
        transitions:
          - {to: scold, when: distance(player) <= 1.2}
      scold:
        enter:
          - say: Off home with you!
        criteria: time_in_state >= 4
