format: 1
name: guards_divide_the_search_and_give_up
note: The player is seen, and gets away down the road.
level: manor
seed: 1
seeds: 3
seconds: 60
inputs:
  - {tick: 1, send: player, to: [32, 1, 31]}
  - {tick: 290, send: player, to: [23, 1, 39]}
  - {tick: 400, send: player, to: [2, 1, 42]}
expect:
  - {all: guards, enters: on_duty/legs/search, within: 17}
  - {npc: Ash, reaches: dining_room, after: 17, within: 33}
  - {npc: Bo, reaches: salon, after: 17, within: 33}
  - {any: guards, reaches: study, after: 17}
  - {npc: Ash, always: "not in_zone('salon') and not in_zone('study')", after: 17, within: 33}
  - {npc: Bo, always: "not in_zone('dining_room') and not in_zone('study')", after: 17, within: 33}
  - {all: guards, enters: on_duty/legs/give_up, after: 30}
  - {all: guards, enters: on_duty/legs/calm/patrol, after: 30}
