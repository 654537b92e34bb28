format: 1
name: Yard
tick_rate: 30
start_level: yard
agents:
  default:
    radius: 0.4
    height: 2
    step_up: 1
    drop: 3
    speed: 3
  point:
    radius: 0
    height: 2
    step_up: 1
    drop: 3
    speed: 3
actions:
  say:
    summary: Prints a line.
    parameters:
      line: {type: text}
needs:
  actions:
    move_to:
      parameters:
        target: {type: place}
        pace: {type: number, default: 1, min: 0, max: 100}
        within: {type: number, default: 0, unit: voxels, min: 0}
      used_by: [watchman]
    follow_route:
      parameters:
        route: {type: route, default: ""}
        pace: {type: number, default: 1, min: 0, max: 100}
      used_by: [watchman]
    say:
      parameters:
        line: {type: text}
      used_by: [watchman]
  senses:
    player:
      gives: entity
      used_by: [watchman]
    distance:
      gives: number
      parameters:
        target: {type: place}
      used_by: [watchman]
    can_see:
      gives: boolean
      parameters:
        target: {type: place}
        range: {type: number, default: 20, unit: voxels}
        field_of_view: {type: number, default: 360, unit: degrees}
      used_by: [watchman]
behaviors:
  watchman:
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
levels:
  yard:
    name: yard
    kind: voxel
    agent: default
    materials:
      ground:
        id: 1
        color: "#8f8b7d"
        walkable: true
        cost: 1
      wall:
        id: 3
        color: "#565b66"
        walkable: false
        cost: 1
    spawns:
      - name: player
        agent: default
        at: [2.5, 1, 2.5]
        facing: 0
        route: stroll
      - name: Wat
        behavior: watchman
        agent: default
        at: [20.5, 1, 13.5]
        facing: 180
        route: round
    routes:
      round:
        mode: loop
        waypoints:
          - {at: [20.5, 1, 13.5]}
          - {at: [3.5, 1, 13.5]}
          - {at: [20.5, 1, 2.5]}
      stroll:
        mode: loop
        waypoints:
          - {at: [2.5, 1, 2.5]}
          - {at: [18.5, 1, 12.5]}
          - {at: [5.5, 1, 8.5]}
    chunks:
      - at: [0, 0, 0]
        file: chunks/0_0_0-2c94b42da6789618.chunk
navmeshes:
  yard:
    default:
      file: navmeshes/yard-default.nav
      detour: navmeshes/yard-default.detour
      area_costs: [1]
