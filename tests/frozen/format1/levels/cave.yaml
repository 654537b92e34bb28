format: 1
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
routes:
  beat:
    mode: loop
    waypoints:
      - {at: [2, 0]}
      - {at: [6, 0], wait: 2, face: 180, event: dawn}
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
    image: {file: images/rock.png, corner: [1, 1], size: [2, -2], angle: 15}
    outline: [[-1, -1], [9, -1], [9, 5], [-1, 5]]
    holes:
      - [[0, 0], [8, 0], [4, 4]]
    properties: {damp: true}
  - name: moss
    kind: backdrop
    color: "#4a5261"
    image: {file: images/rock.png, corner: [0, 0], size: [4, 4]}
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
