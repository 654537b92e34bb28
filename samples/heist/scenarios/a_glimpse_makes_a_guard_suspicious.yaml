format: 1
name: a_glimpse_makes_a_guard_suspicious
note: Ash comes to look, finds nobody, and tells nobody.
level: manor
seed: 1
seconds: 40
inputs:
  - {tick: 1, send: player, to: [19.25, 1, 38.25]}
  - {tick: 470, send: player, to: [24.25, 1, 39.25]}
  - {tick: 488, send: player, to: [5.25, 1, 38.25]}
expect:
  - {npc: Ash, enters: on_duty/legs/calm/suspicious}
  - {all: guards, never_enters: on_duty/legs/fight}
