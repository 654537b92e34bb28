format: 1
name: ambush
note: The guard falls to four blows from behind.
level: ambush
seconds: 40
expect:
  - {npc: Keyholder, enters: down}
  - {npc: player, never_seen_by: guards}
