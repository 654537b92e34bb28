format: 1
name: Caverns
tick_rate: 30
start_level: caverns
agents:
  jumper:
    radius: 0.4
    height: 1.8
    step_up: 1
    drop: 3
    speed: 6
    climb_speed: 4
  # The same body, with the cheap strategy. Give it some look-ahead or randomness and see how it fares.
  dim_jumper:
    radius: 0.4
    height: 1.8
    step_up: 1
    drop: 3
    speed: 6
    climb_speed: 4
    strategy: closest
  bat:
    radius: 0.4
    height: 0.6
    step_up: 1
    drop: 3
    speed: 2.5
    flies: true
