format: 1
name: three_lures_twin
note: The last guard pays no heed to noises.
level: three_lures_twin
seconds: 90
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
