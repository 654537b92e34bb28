format: 1
name: run_for_cover
parameters: {haste: 1.3, reach: 14, seconds: 5}
note: Keeps out of the player's sight.
execute:
  - hide_from: {target: player, pace: haste, range: reach}
criteria: time_in_state > seconds
