format: 1
name: guards_take_cover_and_flank
note: Ash crouches behind the hedge while the others go round, and all of them aim.
level: manor
seed: 1
seeds: 3
seconds: 25
inputs:
  - {tick: 1, set: player, variable: health, value: 1000}
  - {tick: 1, send: player, to: [32.25, 1, 31.25]}
expect:
  - {npc: Ash, enters: on_duty/legs/fight/take_cover, within: 10}
  - {npc: Ash, always: "cover_at(self, player) > 0", after: 13, within: 13.5}
  - {npc: Bo, always: "angle_at(player, self, Ash) > 60", after: 20}
  - {npc: Bo, always: distance(Cy) > 2 and distance(Dee) > 2, after: 22}
  - {all: guards, enters: on_duty/head/aim, within: 20}
  - {npc: player, always: health < 900, after: 24}
