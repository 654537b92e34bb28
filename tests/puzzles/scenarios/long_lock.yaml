format: 1
name: long_lock
note: One order of the plates jams the lock for good.
level: long_lock
seconds: 60
expect:
  - {npc: Lock, leaves: jammed, within: 4}
