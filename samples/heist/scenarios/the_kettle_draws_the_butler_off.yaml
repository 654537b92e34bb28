format: 1
name: the_kettle_draws_the_butler_off
note: The other way to the silver.
level: manor
seed: 1
seconds: 31
inputs:
  - {tick: 221, send: player, to: [18.25, 1, 24.75]}
  - {tick: 366, send: player, to: [10.25, 1, 17.75]}
  - {tick: 432, send: player, to: [13.25, 1, 9.25]}
  - {tick: 533, send: player, to: [18.25, 1, 9.75]}
  - {tick: 627, send: player, to: [20.75, 1, 16.75]}
  - {tick: 782, send: player, to: [16.75, 1, 20.25]}
expect:
  - {npc: Hobbs, enters: at_work/seeing_to_the_kettle}
  - {npc: player, reaches: silver}
  - {npc: Driver, never_enters: job/record/found_out}
