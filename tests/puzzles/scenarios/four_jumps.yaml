format: 1
name: four_jumps
note: Each gap takes a jump from the very edge.
level: four_jumps
seconds: 30
expect:
  - {npc: player, reaches: goal}
  - {npc: player, always: health == 100}
