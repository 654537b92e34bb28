format: 1
name: one_shout_brings_the_squad
note: Ann sees the player and says where. The others come, though a wall hides the player from them.
level: yard
seed: 1
seconds: 40
expect:
  - {npc: Ann, enters: head/aim, within: 28}
  - {npc: Bob, enters: legs/alert/answer, within: 28}
  - {npc: Bob, enters: legs/alert/engage, within: 35}
  - {npc: Cid, always: team.alert == 3, after: 35}
