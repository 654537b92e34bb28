format: 1
name: guests_flee_from_shouting
level: manor
seed: 1
seeds: 3
seconds: 22
inputs:
  - {tick: 1, set: player, variable: health, value: 1000}
  - {tick: 1, send: player, to: [32, 1, 31]}
expect:
  - {all: guests, enters: flee, within: 10}
  - {all: guests, always: "distance(player) > 10 and not is_occupying", after: 20}
