format: 1
name: guards_divide_the_search_and_give_up
note: The player is seen, and hides in a bush.
level: manor
seed: 1
seeds: 3
seconds: 70
inputs:
  - {tick: 1, send: player, to: [32.25, 1, 31.25]}
  - {tick: 250, send: player, to: [23.25, 1, 39.25]}
  - {tick: 340, send: player, to: [5.25, 1, 31.25]}
expect:
  - {all: guards, enters: on_duty/legs/search, within: 17}
  - {npc: Dee, reaches: salon, after: 14, within: 33}
  - {npc: Cy, reaches: dining_room, after: 14, within: 33}
  - {any: guards, reaches: study, after: 14}
  - {npc: Cy, always: not in_zone('salon'), after: 14, within: 33}
  - {npc: Dee, always: not in_zone('dining_room'), after: 14, within: 33}
  - {npc: Ash, always: not in_zone('salon') and not in_zone('dining_room'), after: 14, within: 33}
  - {all: guards, enters: on_duty/legs/give_up, after: 30}
  - {all: guards, enters: on_duty/legs/calm/patrol, after: 30}
