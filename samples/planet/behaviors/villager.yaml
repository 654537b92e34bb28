format: 1
name: villager
variables:
  farm: river_farm # the names of two places
  town: highmarket
  workday: 10 # seconds
initial: work
states:
  work:
    steps:
      - occupy: {place: farm, pace: 0.5}
      - wait: {seconds: workday}
    transitions:
      - {to: greet, when: "can_see(player, 8, 140)"}
      - {to: cut_off, when: step_failed}
    next: go_to_town

  go_to_town:
    note: It takes a road only where that is cheaper than going across country.
    enter:
      - move_to: {target: place(town), within: 3}
    transitions:
      - {to: cut_off, when: path_failed}
    criteria: arrived
    next: trade

  trade:
    note: If the stall is full, it waits its turn.
    steps:
      - occupy: {place: town, pace: 0.5}
      - wait: {seconds: 7}
    transitions:
      - {to: cut_off, when: step_failed}
    next: go_home

  go_home:
    enter:
      - move_to: {target: place(farm), within: 2}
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
