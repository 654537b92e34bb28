format: 1
name: cave
kind: platform
agent: jumper
source: {file: ../cave.tmx}
spawns:
  - {name: Imp, behavior: heir, agent: jumper, team: deep, at: [2, 0], facing: 180, route: beat, first_waypoint: 2,
     variables: {health: 80}, properties: {hat: true}}
routes:
  beat:
    mode: loop
    waypoints: [[2, 0], {at: [6, 0], wait: 2, face: 180, event: dawn}]
    properties: {shift: night}
places:
  nook: {at: [3, 0], facing: 180, tags: [bed], capacity: 2, properties: {soft: true}}
zones:
  exit: {from: [6, 0], to: [7, 2], event: dawn, team: deep, tells: entrant, properties: {lit: true}}
shapes:
  - name: rock
    kind: solid
    outline: [[-1, -1], [9, -1], [9, 5], [-1, 5]]
    holes: [[[0, 0], [8, 0], [4, 4]]]
    color: "#7b7468"
    image: {file: images/rock.png, corner: [1, 1], size: [2, -2], angle: 15}
    properties: {damp: true}
  - {name: moss, kind: backdrop, outline: [[1, 0], [2, 0], [2, 1]], image: images/rock.png}
  - name: wallpaper
    kind: backdrop
    outline: [[0, 0], [3, 0], [3, 2]]
    outlined: true
    tile_layer:
      corner: [0, 1]
      step: [1, -1]
      tint: "#ffeedd"
      opacity: 0.5
      tiles: [{file: images/rock.png, part: [0, 0, 1, 1], corner: [0, 0], size: [1, 1], angle: 90}]
      rows: ["2*0"]
properties: {music: calm}
editor: {locked: {shapes: [rock]}}
