format: 1
name: Format 1
tick_rate: 20
start_level: yard
agents:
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
  bat:
    radius: 0.3
    height: 0.5
    step_up: 1
    drop: 3
    speed: 3
    flies: true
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
