format: 1
name: five_patrols_twin
note: The last guard never leaves the corridor.
level: five_patrols_twin
seconds: 90
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
