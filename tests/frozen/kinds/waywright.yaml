format: 1
name: kinds
tick_rate: 30
start_level: cave
agents:
  jumper: {radius: 0.4, height: 1.8, speed: 6, jump_height: 2.5, air_control: 0.5}
