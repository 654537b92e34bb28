format: 1
name: globe_twin
note: One guard stands on the pole.
level: globe_twin
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
