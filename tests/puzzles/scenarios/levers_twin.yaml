format: 1
name: levers_twin
note: The last lever is behind its own door.
level: levers_twin
seconds: 24
expect:
  - {npc: player, reaches: goal}
