format: 1
name: a_guard_who_is_knocked_out_calls_for_a_search
note: He comes round after half a minute.
level: manor
seed: 1
seconds: 70
inputs:
  - {tick: 145, walk: player, heading: 285}
  - {tick: 155, send: player, to: [36, 1, 32]}
  - {tick: 370, send: player, to: [7, 1, 40.5]}
  - {tick: 379, send: player, to: [35.2, 1, 36.7]}
  - {tick: 442, send: player, to: [33.1, 4.5, 18.1]}
  - {tick: 824, send: player, to: [7, 1, 40.5]}
  - {tick: 883, attack: player}
expect:
  - {npc: Ash, enters: knocked_out, within: 30}
  - {npc: Ash, enters: on_duty/legs/call_for_search}
  - {all: guards, enters: on_duty/legs/search}
  - {all: guards, never_enters: on_duty/legs/fight}
