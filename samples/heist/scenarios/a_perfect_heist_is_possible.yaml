format: 1
name: a_perfect_heist_is_possible
note: The gold and every trinket, with no alarm.
level: manor
seed: 1
seeds: 3
seconds: 235
inputs:
  - {tick: 1, send: player, to: [13.75, 1, 38.75]}
  - {tick: 102, send: player, to: [26.75, 1, 38.25]}
  - {tick: 209, send: player, to: [11.75, 1, 31.25]}
  - {tick: 342, send: player, to: [10.25, 1, 24.25]}
  - {tick: 418, send: player, to: [10.25, 1, 18.25]}
  - {tick: 458, send: player, to: [13.25, 1, 9.25]}
  - {tick: 559, send: player, to: [18.25, 1, 10.75]}
  - {tick: 595, send: player, to: [20.75, 1, 17.25]}
  - {tick: 663, send: player, to: [16.25, 1, 20.25]}
  - {tick: 703, send: player, to: [25.25, 1, 21.75]}
  - {tick: 762, send: player, to: [29.75, 1, 21.75]}
  - {tick: 802, send: player, to: [34.75, 1, 22.75]}
  - {tick: 901, send: player, to: [29.75, 1, 21.25]}
  - {tick: 1060, send: player, to: [34.75, 1, 22.75]}
  - {tick: 1319, send: player, to: [29.75, 1, 21.25]}
  - {tick: 1398, send: player, to: [34.75, 1, 22.75]}
  - {tick: 1837, send: player, to: [26.75, 1, 17.75]}
  - {tick: 1903, send: player, to: [26.25, 1, 10.75]}
  - {tick: 1959, send: player, to: [27.25, 4.5, 15.75]}
  - {tick: 2178, send: player, to: [28.25, 4.5, 22.25]}
  - {tick: 2242, send: player, to: [33.75, 4.5, 17.75]}
  - {tick: 2290, send: player, to: [34.25, 1, 24.75]}
  - {tick: 2354, throw: player, to: [43.75, 1, 26.25]}
  - {tick: 2398, send: player, to: [39.25, 1, 31.75]}
  - {tick: 2460, send: player, to: [34.25, 1, 24.75]}
  - {tick: 2764, send: player, to: [27.75, 4.5, 22.25]}
  - {tick: 2844, send: player, to: [16.25, 4.5, 21.25]}
  - {tick: 2945, send: player, to: [13.25, 1, 9.25]}
  - {tick: 3102, send: player, to: [23.75, 1, 3.25]}
  - {tick: 3336, send: player, to: [30.25, 1, 1.75]}
  - {tick: 3381, send: player, to: [36.75, 1, 1.75]}
  - {tick: 3428, send: player, to: [42.25, 1, 4.25]}
  - {tick: 3464, send: player, to: [45.75, 1, 9.75]}
  - {tick: 3558, send: player, to: [37.25, 1, 9.25]}
  - {tick: 3651, send: player, to: [36.75, 1, 2.25]}
  - {tick: 3698, send: player, to: [29.75, 1, 1.75]}
  - {tick: 3790, send: player, to: [21.25, 1, 11.25]}
  - {tick: 3975, send: player, to: [34.25, 1, 9.25]}
  - {tick: 4147, send: player, to: [33.25, 1, 11.75]}
  - {tick: 4276, send: player, to: [29.25, 1, 9.25]}
  - {tick: 4476, send: player, to: [30.25, 1, 12.75]}
  - {tick: 4795, send: player, to: [27.25, 4.5, 15.75]}
  - {tick: 5046, send: player, to: [32.75, 4.5, 22.25]}
  - {tick: 5317, send: player, to: [34.25, 1, 24.75]}
  - {tick: 5477, send: player, to: [34.25, 1, 24.75]}
  - {tick: 5683, send: player, to: [33.75, 4.5, 17.75]}
  - {tick: 5797, send: player, to: [33.25, 4.5, 14.75]}
  - {tick: 5862, send: player, to: [33.25, 4.5, 12.75]}
  - {tick: 5952, send: player, to: [33.25, 4.5, 14.25]}
  - {tick: 6002, send: player, to: [33.75, 4.5, 15.75]}
  - {tick: 6073, send: player, to: [33.75, 4.5, 17.75]}
  - {tick: 6167, send: player, to: [27.75, 4.5, 22.25]}
  - {tick: 6215, send: player, to: [22.75, 4.5, 19.25]}
  - {tick: 6256, send: player, to: [15.75, 4.5, 13.25]}
  - {tick: 6431, send: player, to: [21.75, 1, 11.25]}
  - {tick: 6607, send: player, to: [4.75, 1, 9.75]}
  - {tick: 6811, throw: player, to: [12.75, 1, 35.25]}
  - {tick: 6839, send: player, to: [6.75, 1, 39.25]}
expect:
  - {npc: player, reaches: silver}
  - {npc: player, reaches: letters}
  - {npc: player, reaches: necklace}
  - {npc: player, reaches: fuse}
  - {npc: Drone, enters: powerless}
  - {npc: Driver, never_enters: job/record/found_out}
  - {npc: Driver, enters: perfect_heist}
  - {all: guards, enters: on_duty/legs/calm/hold_exit}
  - {npc: Hobbs, enters: at_work/answering_the_bell}
  - {npc: Lookout, enters: on_the_radio/lock/open}
  - {npc: Colonel, enters: in_his_chair/dozing/stirring}
