format: 1
name: villager
variables:
  nerve: 0.5 # how aware of the player it must be to run
initial: work
states:
  work:
    transitions:
      - {to: alarm, when: "awareness(player, 12) > nerve"}
    initial: toil
    states:
      toil:
        execute:
          - wander: {radius: 6, pace: 0.5}
        criteria: time_in_state > 15 and in_zone('field')
        next: rest

      rest:
        execute:
          - wait: {seconds: 4}
        criteria: waited
        next: toil

  alarm:
    note: Guards within earshot come to look.
    enter:
      - raise: {event: alarm, to: nearby, radius: 45}
    execute:
      - flee_from: {target: player, pace: 1.4, distance: 16}
    criteria: time_in_state > 5 and awareness(player, 12) == 0
    next: previous

