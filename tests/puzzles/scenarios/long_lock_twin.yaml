format: 1
name: long_lock_twin
note: The lock recovers after 2 s.
level: long_lock_twin
seconds: 60
expect:
  - {npc: Lock, leaves: jammed, within: 4}
