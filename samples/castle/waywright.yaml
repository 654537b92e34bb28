format: 1
name: Castle
tick_rate: 30
start_level: castle
agents:
  # The player outruns a guard, so a chase can be lost.
  runner:
    radius: 0.4
    height: 2
    step_up: 1
    drop: 3
    speed: 5
