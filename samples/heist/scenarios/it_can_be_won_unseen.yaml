format: 1
name: it_can_be_won_unseen
note: No guard gets so much as a glimpse.
level: manor
seed: 1
seeds: 3
seconds: 240
inputs:
  - {tick: 1, send: player, to: [11.75, 1, 31.75]}
  - {tick: 110, send: player, to: [9.75, 1, 23.75]}
  - {tick: 162, send: player, to: [9.75, 1, 17.75]}
  - {tick: 222, send: player, to: [4.75, 1, 9.75]}
  - {tick: 510, send: player, to: [14.75, 1, 6.25]}
  - {tick: 555, send: player, to: [23.25, 1, 3.25]}
  - {tick: 792, send: player, to: [46.75, 1, 4.75]}
  - {tick: 1001, send: player, to: [45.75, 1, 9.25]}
  - {tick: 1101, send: player, to: [41.75, 1, 4.25]}
  - {tick: 1195, send: player, to: [37.25, 1, 1.75]}
  - {tick: 1231, send: player, to: [30.25, 1, 1.75]}
  - {tick: 1278, send: player, to: [23.25, 1, 3.25]}
  - {tick: 1323, send: player, to: [21.25, 1, 11.75]}
  - {tick: 1450, send: player, to: [30.25, 1, 12.75]}
  - {tick: 1508, send: player, to: [34.25, 1, 9.25]}
  - {tick: 1554, send: player, to: [29.25, 1, 9.25]}
  - {tick: 2236, send: player, to: [21.25, 1, 11.75]}
  - {tick: 2340, send: player, to: [21.25, 1, 11.75]}
  - {tick: 2411, send: player, to: [15.75, 4.5, 13.25]}
  - {tick: 2700, send: player, to: [13.25, 1, 9.25]}
  - {tick: 2851, send: player, to: [3.75, 1, 17.25]}
  - {tick: 2899, send: player, to: [3.75, 1, 23.75]}
  - {tick: 2946, throw: player, to: [13.25, 1, 35.25]}
  - {tick: 2947, throw: player, to: [16.25, 1, 26.75]}
  - {tick: 2948, send: player, to: [5.25, 1, 30.75]}
  - {tick: 2999, send: player, to: [7.25, 1, 39.25]}
expect:
  - {npc: player, reaches: vault}
  - {npc: player, never_seen_by: guards}
  - {npc: Driver, enters: clean_getaway}
  - {npc: Driver, never_enters: job/record/found_out}
