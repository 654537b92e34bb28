format: 1
name: levers
note: Three levers open three doors, with little time to spare.
level: levers
seconds: 24
expect:
  - {npc: player, reaches: goal}
