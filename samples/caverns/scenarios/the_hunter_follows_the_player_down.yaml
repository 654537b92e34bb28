format: 1
name: the_hunter_follows_the_player_down
note: The player leaves the gallery while the hunter is on its way, so it has to plan again.
level: caverns
seed: 1
seeds: 5
seconds: 25
inputs:
  - {tick: 150, send: player, to: [53, 4.5]}
expect:
  - {npc: player, reaches: dead_end, within: 15}
  - {npc: Hunter, reaches: dead_end}
