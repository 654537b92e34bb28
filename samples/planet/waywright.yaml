format: 1
name: Planet
tick_rate: 30
start_level: world
agents:
  # A cart is wider than a villager, so it keeps farther from shores and houses.
  cart:
    radius: 0.7
    height: 2
    step_up: 1
    drop: 3
    speed: 4
