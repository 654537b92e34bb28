format: 1
name: three_lures
note: A guard stands in each doorway until a noise draws it off.
level: three_lures
seconds: 90
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
