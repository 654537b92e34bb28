format: 1
name: short_lock_twin
note: The lock recovers after 2 s.
level: short_lock_twin
seconds: 40
expect:
  - {npc: Lock, leaves: jammed, within: 4}
