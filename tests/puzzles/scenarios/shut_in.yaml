format: 1
name: shut_in
note: The bell sends the porter to the pantry, and the switch shuts its door.
level: shut_in
seconds: 40
expect:
  - {npc: Porter, never_stuck: 8}
