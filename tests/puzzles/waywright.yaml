format: 1
name: Puzzles
agents:
  guard: {radius: 0.3, height: 1.8, step_up: 0.5, drop: 1, speed: 2.5}
  thief: {radius: 0.3, height: 1.8, step_up: 0.5, drop: 1, speed: 4}
  jumper: {radius: 0.4, height: 1.8, step_up: 0, drop: 3, speed: 6, jump_height: 2}
