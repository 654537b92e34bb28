format: 1
name: guards_pass_on_a_sighting
note: Only Ash can see the front lawn. The others learn from him where to go.
level: manor
seed: 1
seeds: 3
seconds: 20
inputs:
  - {tick: 1, set: player, variable: health, value: 1000}
  - {tick: 1, send: player, to: [32.25, 1, 31.25]}
expect:
  - {npc: Ash, enters: on_duty/head/shout, within: 10}
  - {npc: Dee, always: awareness(player) == 0, within: 11}
  - {all: guards, enters: on_duty/legs/fight, within: 11}
  - {npc: Dee, always: "distance_between(team_last_known_position(player), player) < 1", after: 11}
  - {npc: Cy, always: distance(player) < 9, after: 19}
