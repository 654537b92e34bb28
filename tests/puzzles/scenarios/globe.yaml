format: 1
name: globe
note: Three guards circle the pole, with narrow gaps between them.
level: globe
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
