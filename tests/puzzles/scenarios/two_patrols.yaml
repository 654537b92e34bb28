format: 1
name: two_patrols
note: Each guard leaves the corridor for a moment.
level: two_patrols
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
