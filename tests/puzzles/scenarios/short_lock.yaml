format: 1
name: short_lock
note: One order of the plates jams the lock for good.
level: short_lock
seconds: 40
expect:
  - {npc: Lock, leaves: jammed, within: 4}
