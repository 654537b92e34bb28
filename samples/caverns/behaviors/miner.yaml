format: 1
name: miner
initial: rounds
states:
  rounds:
    execute:
      - follow_route: {route: rounds, pace: 0.5}

