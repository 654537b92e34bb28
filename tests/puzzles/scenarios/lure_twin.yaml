format: 1
name: lure_twin
note: The last guard pays no heed to noises.
level: lure_twin
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
