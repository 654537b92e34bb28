format: 1
name: a_barn_blocks_the_lane
note: It goes up in front of Cora, who finds a way round.
level: world
seed: 1
seeds: 5
seconds: 30
inputs:
  - {tick: 240, build: new_barn, at: [0, -3], facing: 135, length: 8, width: 3, height: 3}
expect:
  - {npc: Cora, never_enters: cut_off}
  - {npc: Cora, reaches: highmarket}
