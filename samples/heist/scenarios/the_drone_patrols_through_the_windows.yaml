format: 1
name: the_drone_patrols_through_the_windows
note: The windows are too high for anyone on foot.
level: manor
seed: 1
seconds: 45
expect:
  - {npc: Drone, reaches: salon, within: 6}
  - {npc: Drone, reaches: dining_room, within: 12}
  - {npc: Drone, reaches: study}
  - {npc: Drone, always: position_of(self).y >= 2 and not path_failed}
