format: 1
name: two_patrols_twin
note: The last guard never leaves the corridor.
level: two_patrols_twin
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
