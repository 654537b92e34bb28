format: 1
name: shut_in_twin
note: The door admits the porter.
level: shut_in_twin
seconds: 40
expect:
  - {npc: Porter, never_stuck: 8}
