format: 1
name: the_pianist_sees_a_thief_when_she_bows
note: The player stays at the lock.
level: manor
seed: 1
seeds: 3
seconds: 35
inputs:
  - {tick: 209, send: player, to: [12.25, 1, 31.75]}
  - {tick: 458, send: player, to: [13.25, 1, 9.25]}
  - {tick: 762, send: player, to: [29.75, 1, 21.25]}
expect:
  - {npc: Lookout, enters: on_the_radio/lock/picking}
  - {npc: Ivy, enters: rehearsing/taking_a_bow, after: 25}
  - {npc: Ivy, enters: alarmed, after: 26}
