format: 1
name: a_perfect_heist_is_possible
note: The gold and every trinket, with no alarm.
level: manor
seed: 1
seconds: 240
inputs:
  - {tick: 635, send: player, to: [16.3, 1, 20.3]}
  - {tick: 1043, send: player, to: [25.8, 1, 12.8]}
  - {tick: 1258, send: player, to: [33.3, 4.5, 12.3]}
  - {tick: 1458, send: player, to: [45.5, 1, 9.2]}
  - {tick: 1756, send: player, to: [36.4, 1, 23.9]}
  - {tick: 2039, send: player, to: [35.3, 1, 32.4]}
  - {tick: 2134, send: player, to: [39.3, 1, 32]}
  - {tick: 2161, send: player, to: [32.7, 1, 33.3]}
  - {tick: 2281, send: player, to: [29.6, 4.5, 20]}
  - {tick: 2478, send: player, to: [32, 1, 19.5]}
  - {tick: 2746, send: player, to: [26.2, 1, 21.2]}
  - {tick: 2815, send: player, to: [34.3, 1, 9.4]}
  - {tick: 2926, send: player, to: [18.3, 1, 6]}
  - {tick: 3269, send: player, to: [39.5, 1, 32]}
  - {tick: 3464, send: player, to: [14.9, 1, 13.1]}
  - {tick: 3836, send: player, to: [23.4, 3.5, 9.2]}
  - {tick: 3943, walk: player, heading: -153, sneak: true}
  - {tick: 4078, send: player, to: [45.5, 1, 9.2]}
  - {tick: 4267, send: player, to: [7.2, 1, 39.9]}
expect:
  - {npc: player, reaches: silver}
  - {npc: player, reaches: violin}
  - {npc: player, reaches: letters}
  - {npc: player, reaches: necklace}
  - {npc: player, reaches: fuse}
  - {npc: Drone, enters: powerless}
  - {npc: Driver, never_enters: job/record/seen}
  - {npc: Driver, enters: perfect_heist}
  - {all: guards, enters: on_duty/legs/calm/hold_exit}
