format: 1
name: guard
variables:
  health: 100
  sight: 14
  view: 150 # degrees, while on patrol
initial: patrol
global:
  execute:
    - set: {health: "min(health + 2 * dt, 100)"}
  transitions:
    - {to: dead, when: health <= 1}
    - {to: flee, when: health < 25}
states:
  patrol:
    execute:
      - follow_route: {}
    transitions:
      - {to: combat, when: "can_see(player, sight, view)"}
      - {to: combat, when: "can_hear(player, 4)"}
      - {to: investigate, event: alarm}
      - {to: investigate, event: noise}

  investigate:
    execute:
      - investigate: {pace: 1.3}
    criteria: arrived or can_see(player, sight)
    next: previous

  combat:
    transitions:
      # Going back resumes the patrol at the waypoint that the guard was walking to.
      - {to: previous, when: "not can_see(player, sight)", for: 3}
    initial: chase
    states:
      chase:
        execute:
          - move_to: {target: last_known_position(player), pace: 1.3}
        criteria: distance(player) <= 1.5
        next: attack

      attack:
        execute:
          - attack: {target: player, damage: 5, cooldown: 1}
        criteria: distance(player) > 2
        next: chase

  flee:
    criteria: health > 60
    next: previous
    initial: run
    states:
      run:
        execute:
          - flee_from: {target: player, pace: 1.4}
        transitions:
          - {to: at_bay, when: path_failed}

      at_bay:
        execute:
          - attack: {target: player, damage: 5, cooldown: 1}
        criteria: time_in_state > 3
        next: run

  dead:
    final: true

layout:
  (global):
    at: [168, 536]

  combat:
    at: [48, 160]

  combat/attack:
    at: [104, 120]

  combat/chase:
    at: [48, 0]

  dead:
    at: [168, 644]

  flee:
    at: [484, 556]

  investigate:
    at: [420, 0]

  patrol:
    at: [176, 0]

  previous:
    at: [436, 420]

