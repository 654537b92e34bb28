format: 1
name: four_jumps_twin
note: The last gap is wider than any jump.
level: four_jumps_twin
seconds: 30
expect:
  - {npc: player, reaches: goal}
  - {npc: player, always: health == 100}
