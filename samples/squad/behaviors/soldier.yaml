format: 1
name: soldier
variables:
  fatigue: 0
  bench: [22.5, 1, 9.5]
  team.alert: 0
perception: {range: 12, field_of_view: 110}
define:
  spotted: awareness(player) >= 1
  lost: team_last_known_age(player) > 8
parallel: true
states:
  legs:
    initial: at_ease
    states:
      at_ease:
        transitions:
          - {to: /legs/alert/engage, when: spotted}
          # It takes a moment to grasp a shout.
          - {to: /legs/alert/answer, event: alarm, delay: 0.5}
        select: best
        margin: 0.1
        states:
          walk:
            execute:
              - follow_route: {}
              - set: {fatigue: fatigue + 2 * dt}
            score: 0.5
          rest:
            steps:
              - move_to: {target: bench}
              - wait: {seconds: 4}
              - set: {fatigue: 0}
            score: fatigue / 100

      alert:
        criteria: lost
        next: at_ease
        initial: answer
        states:
          answer:
            steps:
              - move_to: {target: event.where, pace: 1.4, within: 3}
              - investigate: {target: team_last_known_position(player)}
            transitions:
              - {to: engage, when: can_see(player)}
          engage:
            execute:
              - move_to: {target: team_last_known_position(player), within: 2}
              - attack: {target: player, damage: 2}

  head:
    initial: scan
    states:
      scan:
        transitions:
          - {to: aim, when: spotted}
      aim:
        enter:
          - set: {team.alert: team.alert + 1}
          - raise: {event: alarm, to: team, data: {where: last_known_position(player)}}
        execute:
          - face: {target: player}
        exit:
          - set: {team.alert: team.alert - 1}
        criteria: awareness(player) <= 0
        next: scan
