format: 1
name: five_patrols
note: Each guard leaves the corridor for a moment.
level: five_patrols
seconds: 90
expect:
  - {npc: player, reaches: goal}
  - {npc: player, never_seen_by: guards}
