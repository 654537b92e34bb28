format: 1
name: sleepers_twin
note: The last one hears even a sneak across the whole hall.
level: sleepers_twin
seconds: 40
expect:
  - {npc: player, reaches: goal}
  - {all: guards, never_enters: awake}
