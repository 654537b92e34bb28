format: 1
name: Format 1
tick_rate: 20
start_level: yard
agents:
  default:
    radius: 0.4
    height: 2
    step_up: 1
    drop: 3
    speed: 3
    jump_height: 3
    gravity: 30
    air_control: 1
    steepest_slope: 50
    safe_fall: 12
    climb_speed: 3
    flies: false
    strategy: quickest
    look_ahead: 1
    randomness: 0
  point:
    radius: 0
    height: 2
    step_up: 1
    drop: 3
    speed: 3
    jump_height: 3
    gravity: 30
    air_control: 1
    steepest_slope: 50
    safe_fall: 12
    climb_speed: 3
    flies: false
    strategy: quickest
    look_ahead: 1
    randomness: 0
  jumper:
    radius: 0.4
    height: 1.8
    step_up: 1
    drop: 3
    speed: 6
    search: funnel
    jump_height: 2.5
    gravity: 25
    air_control: 0.5
    steepest_slope: 40
    safe_fall: 9
    climb_speed: 2
    strategy: closest
    look_ahead: 2
    randomness: 0.1
    properties: {model: imp}
    flies: false
  bat:
    radius: 0.3
    height: 0.5
    step_up: 1
    drop: 3
    speed: 3
    flies: true
    jump_height: 3
    gravity: 30
    air_control: 1
    steepest_slope: 50
    safe_fall: 12
    climb_speed: 3
    strategy: quickest
    look_ahead: 1
    randomness: 0
actions:
  sing:
    summary: Plays a tune.
    parameters:
      tune: {type: choice, choices: [sad, merry], summary: Which one.}
      volume: {type: number, default: 1, unit: dB, min: 0, max: 2}
senses:
  is_lit:
    summary: Whether a lamp burns.
    parameters:
      lamp: {type: text}
    value: false
events: [dawn]
properties: {chapter: 1}
behaviors:
  by_hand:
    name: by_hand
    variables:
      alert: true
      patience: 3
    initial: pace
    states:
      pace:
        execute:
          - stop: {}
          - face: "[3, 1, 3]"
        criteria: time_in_state > patience
        next: sulk
      sulk:
        execute:
          - stop: {}
          - face: "[3, 1, 3]"
        criteria: alert
        next: pace
  heir:
    name: heir
    variables:
      health: 100
      calm: true
      mood: bored
      home: [1, 1, 1]
      foe: {entity: player}
      code: {text: "5"}
    initial: watch
    global:
      enter:
        - log: awake
      execute:
        - set: {calm: health > 50}
      exit:
        - stop: {}
    states:
      watch:
        enter:
          - move_to: {target: "[2, 1, 2]", pace: 1.5}
        execute:
          - sing: {tune: sad}
        exit:
          - face: "[3, 1, 3]"
        criteria: health < 10
        next: rest
        transitions:
          - {to: rest, event: dawn, when: is_lit('gate'), for: 1, cooldown: 2, resume: true}
        initial: look
        states:
          look: {}
        properties: {pose: upright}
      rest:
        enter:
          - log: yawn
        execute:
          - wait: {seconds: 3}
        exit:
          - log: up
        criteria: waited
        next: watch
        resume: true
        initial: doze
        states:
          doze: {}
        properties: {pose: lying}
      dead:
        final: true
    properties: {voice: low}
  sentry:
    name: sentry
    variables:
      health: 100
      calm: true
      mood: bored
      home: [1, 1, 1]
      foe: {entity: player}
      code: {text: "5"}
    initial: watch
    global:
      enter:
        - log: awake
      execute:
        - set: {calm: health > 50}
      exit:
        - stop: {}
      transitions:
        - {name: die, to: dead, when: health <= 0}
    states:
      watch:
        enter:
          - move_to: {target: "[2, 1, 2]", pace: 1.5}
        execute:
          - sing: {tune: sad}
        exit:
          - face: "[3, 1, 3]"
        transitions:
          - {to: rest, event: dawn, when: is_lit('gate'), for: 1, cooldown: 2, resume: true}
        initial: look
        states:
          look: {}
        properties: {pose: upright}
      rest:
        enter:
          - log: yawn
        execute:
          - wait: {seconds: 3}
        exit:
          - log: up
        criteria: waited
        next: watch
        resume: true
        initial: doze
        states:
          doze: {}
        properties: {pose: lying}
      spare: {}
      dead:
        final: true
    properties: {voice: low}
levels:
  cave:
    name: cave
    kind: platform
    agent: jumper
    spawns:
      - name: Imp
        behavior: heir
        agent: jumper
        team: deep
        at: [2, 0]
        facing: 180
        route: beat
        first_waypoint: 2
        variables:
          health: 80
        properties: {hat: true}
        position: [2, 0, 0]
        forward: [-1, 0, 0]
    routes:
      beat:
        mode: loop
        waypoints:
          - {at: [2, 0], position: [2, 0, 0]}
          - {at: [6, 0], wait: 2, face: 180, event: dawn, position: [6, 0, 0], forward: [-1, 0, 0]}
        properties: {shift: night}
    zones:
      exit:
        from: [6, 0]
        to: [7, 2]
        event: dawn
        team: deep
        tells: entrant
        properties: {lit: true}
    properties: {music: calm}
    shapes:
      - name: rock
        kind: solid
        color: "#7b7468"
        image: {file: images/rock-6df5b5408a7c7086.png, corner: [1, 1], size: [2, -2], angle: 15}
        outline: [[-1, -1], [9, -1], [9, 5], [-1, 5]]
        holes:
          - [[0, 0], [8, 0], [4, 4]]
        properties: {damp: true}
      - name: moss
        kind: backdrop
        color: "#4a5261"
        image: {file: images/rock-6df5b5408a7c7086.png, corner: [0, 0], size: [4, 4]}
        outline: [[1, 0], [2, 0], [2, 1]]
      - name: shelf
        kind: platform
        color: "#b98a4e"
        outline: [[3, 1], [5, 1], [5, 1.25], [3, 1.25]]
      - name: rope
        kind: ladder
        color: "#c9a75c"
        outline: [[3.5, 0], [4.5, 0], [4.5, 3], [3.5, 3]]
      - name: spikes
        kind: hazard
        color: "#d55e3a"
        outline: [[7, 0], [7.5, 0], [7.25, 0.5]]
  globe:
    name: globe
    kind: planet
    agent: default
    sea_level: 100
    spawns:
      - name: Ada
        behavior: sentry
        agent: point
        team: town
        at: [7, 3]
        facing: 10
        route: round
        first_waypoint: 2
        variables:
          health: 80
        properties: {hat: true}
        position: [100.251391, 12.326216, -5.253953]
        forward: [-0.07267424, 0.17235383, -0.98235055]
    routes:
      round:
        mode: once
        waypoints:
          - {at: [7, 3], position: [100.251391, 12.326216, -5.253953]}
          - {at: [7, 1], wait: 2, face: 90, event: dawn, position: [100.562511, 12.349405, -1.755325], forward: [-0.12185078, 0.99254615, 0.00212691]}
        properties: {shift: day}
    zones:
      square:
        at: [7, 3]
        radius: 4
        event: dawn
        team: town
        tells: entrant
        properties: {paved: true}
        position: [100.251391, 12.326216, -5.253953]
    buildings:
      - name: mill
        at: [10, 3]
        facing: 30
        length: 4
        color: "#aa9977"
        properties: {grain: 3}
        width: 2
        height: 3
        position: [99.311975, 17.535412, -5.20472]
        forward: [-0.13202937, 0.49240388, -0.86029452]
    trees:
      - name: oak
        at: [4, 3]
        facing: 5
        width: 1
        height: 4
        color: "#227733"
        properties: {age: 90}
        position: [101.112163, 7.080154, -5.299064]
        forward: [-0.05820815, 0.08694344, -0.99451126]
    walls:
      - name: dyke
        width: 1
        height: 2
        color: "#888888"
        points:
          - [5, 6]
          - [9, 6]
        properties: {wet: true}
        positions:
          - [99.947761, 8.792462, -10.504933]
          - [99.098579, 15.782129, -10.41568]
    roads:
      - name: lane
        width: 2
        cost: 0.25
        color: "#ccbb88"
        points:
          - [7, 3]
          - [7, -10]
        properties: {toll: 1}
        positions:
          - [100.251391, 12.326216, -5.253953]
          - [100.588657, 12.541264, 17.736494]
    properties: {music: calm}
    terrain:
      faces: terrain/all-3372383fb1b3e29d.faces
      patches:
        - patch: 0
          file: terrain/0-d7cc712f40fc9f06.vertices
  yard:
    name: yard
    kind: voxel
    agent: default
    materials:
      ground:
        id: 1
        color: "#6e5640"
        walkable: true
        cost: 2
        properties: {steps: soft}
      wall:
        id: 3
        color: "#999999"
        walkable: false
        cost: 1
    spawns:
      - name: player
        agent: default
        at: [13.5, 1, 8.5]
        facing: 0
      - name: Odo
        behavior: sentry
        agent: jumper
        team: watch
        at: [3.5, 1, 7.5]
        facing: 30.123456789
        route: round
        first_waypoint: 2
        variables:
          health: 80
        properties: {hat: true}
    routes:
      round:
        mode: back_and_forth
        waypoints:
          - {at: [13.5, 1, 1.5]}
          - {at: [1.5, 1, 1.5], wait: 2, face: 90, event: dawn}
        properties: {shift: night}
    zones:
      porch:
        from: [1, 1, 1]
        to: [3, 2, 3]
        cost: 3
        event: dawn
        team: watch
        tells: entrant
        properties: {roof: true}
    props:
      - name: gate
        at: [5.5, 2, 12.123456789]
        size: [0.25, 2, 2]
        rotation: [0, 30, 0]
        color: "#6a4a31"
        blocks: [movement, sight]
        door:
          open: true
          opens_on: dawn
          closes_on: dawn
          admits: [watch]
        properties: {creaks: true}
    links:
      hop:
        kind: jump
        from: [1.5, 1, 3.5]
        to: [1.5, 1, 6.5]
        two_way: false
        cost: 2
        agents: [jumper]
        properties: {arc: high}
      rungs:
        kind: ladder
        from: [2.5, 1, 9.5]
        to: [2.5, 1, 11.5]
      portal:
        kind: teleport
        from: [14.5, 1, 14.5]
        to: [14.5, 1, 1.5]
    seeds:
      corner:
        at: [1.5, 1, 14.5]
    navmesh:
      fill: rectangles
      tolerance: 0.25
    properties: {music: calm}
    chunks:
      - at: [0, 0, 0]
        file: chunks/0_0_0-a4bdf9493de4f9b3.chunk
navmeshes:
  yard:
    default:
      file: navmeshes/yard-default.nav
      detour: navmeshes/yard-default.detour
      area_costs: [0, 1, 2, 6]
    jumper:
      file: navmeshes/yard-jumper.nav
      detour: navmeshes/yard-jumper.detour
      area_costs: [0, 0.667, 1, 2, 6]
