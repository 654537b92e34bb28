format: 1
name: the_way_starts_by_going_away
note: A* turns its back on the player to reach the ladder. The cheap strategy climbs into the dead end below them.
level: caverns
seed: 1
seeds: 5
seconds: 25
expect:
  - {npc: Hunter, enters: gloat, within: 20}
  - {npc: Bat, enters: gloat, within: 20}
  - {npc: Oaf, reaches: dead_end, within: 5}
  - {npc: Oaf, never_enters: gloat}
