format: 1
name: jump
note: Each gap takes a jump from the very edge.
level: jump
seconds: 15
expect:
  - {npc: player, reaches: goal}
  - {npc: player, always: health == 100}
