format: 1
name: lure
note: A guard stands in each doorway until a noise draws it off.
level: lure
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
