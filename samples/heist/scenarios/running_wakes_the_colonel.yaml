format: 1
name: running_wakes_the_colonel
note: The perfect heist gets past him in short moves.
level: manor
seed: 1
seeds: 3
seconds: 20
inputs:
  - {tick: 1, send: player, to: [33.25, 4.5, 11.75]}
expect:
  - {npc: Colonel, enters: in_his_chair/dozing/about_to_wake}
  - {npc: Colonel, enters: alarmed}
