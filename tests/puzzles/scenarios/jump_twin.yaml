format: 1
name: jump_twin
note: The last gap is wider than any jump.
level: jump_twin
seconds: 15
expect:
  - {npc: player, reaches: goal}
  - {npc: player, always: health == 100}
