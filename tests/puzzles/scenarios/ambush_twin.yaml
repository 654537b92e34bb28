format: 1
name: ambush_twin
note: The guard has more health than a run has blows.
level: ambush_twin
seconds: 40
expect:
  - {npc: Keyholder, enters: down}
  - {npc: player, never_seen_by: guards}
