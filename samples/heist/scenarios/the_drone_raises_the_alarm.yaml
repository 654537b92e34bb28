format: 1
name: the_drone_raises_the_alarm
note: The player waits on the west path, where only the drone goes.
level: manor
seed: 1
seconds: 30
inputs:
  - {tick: 1, set: player, variable: health, value: 1000}
  - {tick: 1, send: player, to: [5.25, 1, 31.25]}
  - {tick: 90, send: player, to: [8.25, 1, 19.25]}
expect:
  - {npc: Drone, enters: shadow}
  - {npc: Drone, always: "distance(player) < 7 and visible_from(self, player)", after: 25}
  - {any: guards, enters: on_duty/legs/fight}
