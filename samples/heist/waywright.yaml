format: 1
name: Heist
tick_rate: 30
agents:
  person:
    radius: 0.3
    height: 1.8
    step_up: 0.5
    drop: 1
    speed: 2.5
  thief:
    radius: 0.3
    height: 1.8
    step_up: 0.5
    drop: 4
    speed: 4.5
  drone:
    radius: 0.4
    height: 0.4
    step_up: 1
    drop: 3
    speed: 2.5
    flies: true
    min_height: 2
    max_height: 9
