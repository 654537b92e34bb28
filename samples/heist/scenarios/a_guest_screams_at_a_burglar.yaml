format: 1
name: a_guest_screams_at_a_burglar
note: The nearest guard comes to see why.
level: manor
seed: 1
seconds: 40
inputs:
  - {tick: 34, send: player, to: [34, 1, 32.6]}
  - {tick: 235, send: player, to: [19.5, 1, 40.4]}
expect:
  - {any: guests, enters: scream}
  - {any: guards, enters: on_duty/legs/calm/check_noise}
  - {all: guards, never_enters: on_duty/head/shout}
