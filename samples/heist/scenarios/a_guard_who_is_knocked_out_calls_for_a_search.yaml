format: 1
name: a_guard_who_is_knocked_out_calls_for_a_search
note: He comes round after half a minute.
level: manor
seed: 1
seeds: 3
seconds: 70
inputs:
  - {tick: 27, send: player, to: [35.25, 1, 24.25]}
  - {tick: 337, attack: player}
  - {tick: 368, send: player, to: [15.25, 1, 40.75]}
expect:
  - {npc: Ash, enters: knocked_out, within: 30}
  - {npc: Ash, enters: on_duty/legs/call_for_search}
  - {all: guards, enters: on_duty/legs/search}
  - {all: guards, never_enters: on_duty/legs/fight}
  - {npc: Driver, enters: job/record/knocked_somebody_out}
