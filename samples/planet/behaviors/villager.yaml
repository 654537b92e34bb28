format: 1
name: villager
variables:
  farm: [0, 0, 0] # latitude, longitude and 0
  town: [0, 0, 0]
  workday: 10 # seconds
initial: work
states:
  work:
    execute:
      - wander: {radius: 3, pace: 0.4}
    transitions:
      - {to: greet, when: "can_see(player, 8, 140)"}
    criteria: time_in_state > workday
    next: go_to_town

  go_to_town:
    note: It takes a road only where that is cheaper than going across country.
    enter:
      - move_to: {target: town, within: 2}
    transitions:
      - {to: cut_off, when: path_failed}
    criteria: arrived
    next: trade

  trade:
    execute:
      - wander: {radius: 3, pace: 0.3}
    criteria: time_in_state > 8
    next: go_home

  go_home:
    enter:
      - move_to: {target: farm, within: 1}
    transitions:
      - {to: cut_off, when: path_failed}
    criteria: arrived
    next: work

  greet:
    execute:
      - face: {target: player}
    criteria: time_in_state > 3
    next: go_to_town

  cut_off:
    note: The way may open again, so it waits and tries once more.
    execute:
      - wait: {seconds: 3}
    criteria: waited
    next: previous

