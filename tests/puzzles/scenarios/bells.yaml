format: 1
name: bells
note: Two bells must be rung in turn four times, without a pause.
level: bells
seconds: 45
expect:
  - {npc: Ringer, eventually: rung >= 4}
