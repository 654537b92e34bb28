# This project uses every key of every schema. The tests add the ground from tests/frozen.
format: 1
name: every key
tick_rate: 20
start_level: yard
agents:
  jumper: {radius: 0.4, height: 1.8, step_up: 1, drop: 3, speed: 6, search: funnel, jump_height: 2.5, gravity: 25,
           air_control: 0.5, steepest_slope: 40, safe_fall: 9, climb_speed: 2, flies: false, min_height: -100000, max_height: 100000, strategy: closest,
           look_ahead: 2, randomness: 0.1, turn_rate: 360, acceleration: 8, properties: {model: imp}}
actions:
  sing:
    summary: Plays a tune.
    parameters:
      tune: {type: choice, choices: [sad, merry], summary: Which one.}
      volume: {type: number, default: 1, unit: dB, min: 0, max: 2}
senses:
  is_lit: {summary: Whether a lamp burns., value: false, parameters: {lamp: {type: text}}}
events: [dawn]
event_data: {brightness: 0}
properties: {chapter: 1}
