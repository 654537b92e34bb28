format: 1
name: guests_flee_from_shouting
level: manor
seed: 1
seeds: 3
seconds: 22
inputs:
  - {tick: 1, set: player, variable: health, value: 1000}
  - {tick: 1, send: player, to: [32.25, 1, 31.25]}
expect:
  - {all: guests, enters: flee, within: 10}
  - {all: guests, always: not is_occupying and distance(player) > 10, after: 20}
