format: 1
name: it_can_be_won_unseen
note: No guard gets so much as a glimpse.
level: manor
seed: 1
seconds: 240
inputs:
  - {tick: 145, send: player, to: [32.5, 1, 33.4]}
  - {tick: 577, send: player, to: [45.4, 1, 12.6]}
  - {tick: 910, send: player, to: [45.4, 1, 9.6]}
  - {tick: 1306, send: player, to: [26.2, 4.5, 18.6]}
  - {tick: 1834, send: player, to: [34.3, 1, 9.3]}
  - {tick: 2293, send: player, to: [22, 4.5, 12.6]}
  - {tick: 2719, send: player, to: [15.9, 4.5, 13.9]}
  - {tick: 2774, send: player, to: [31.5, 4.5, 9.9]}
  - {tick: 2917, send: player, to: [22.3, 1, 28.8]}
  - {tick: 3115, walk: player, heading: 270, sneak: true}
  - {tick: 3248, send: player, to: [6.9, 1, 40]}
expect:
  - {npc: player, never_seen_by: guards}
  - {npc: Driver, enters: clean_getaway}
  - {npc: Driver, never_enters: job/record/seen}
