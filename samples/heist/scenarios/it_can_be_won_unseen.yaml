format: 1
name: it_can_be_won_unseen
note: In by the kitchen, and out over the terrace.
level: manor
seed: 1
seeds: 3
seconds: 75
inputs:
  - {tick: 1, send: player, to: [5, 1, 31]}
  - {tick: 181, send: player, to: [4.5, 1, 10]}
  - {tick: 391, send: player, to: [11, 1, 2.8]}
  - {tick: 466, send: player, to: [18.5, 1, 9.9]}
  - {tick: 541, send: player, to: [29.5, 1, 9.5]}
  - {tick: 676, send: player, to: [34.5, 1, 9]}
  - {tick: 721, send: player, to: [29.5, 1, 9.5]}
  - {tick: 1021, send: player, to: [19.5, 4.5, 9.5]}
  - {tick: 1126, send: player, to: [15, 4.5, 11]}
  - {tick: 1186, send: player, to: [17, 4.5, 15.5]}
  - {tick: 1741, send: player, to: [13, 4.5, 20.7]}
  - {tick: 1891, send: player, to: [5, 1, 23]}
  - {tick: 1951, send: player, to: [5, 1, 31]}
  - {tick: 2026, send: player, to: [8, 1, 39]}
expect:
  - {npc: player, never_seen_by: guards}
  - {npc: player, reaches: vault}
  - {npc: Driver, enters: task/won}
  - {npc: Driver, never_enters: record/seen}
  - {all: guards, never_enters: on_duty/legs/calm/suspicious}
