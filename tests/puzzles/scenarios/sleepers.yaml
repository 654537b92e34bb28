format: 1
name: sleepers
note: They hear a walk across the whole hall, and a sneak only nearby.
level: sleepers
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {all: guards, never_enters: awake}
