format: 1
name: bells_twin
note: The count stops at three.
level: bells_twin
seconds: 45
expect:
  - {npc: Ringer, eventually: rung >= 4}
