format: 1
name: villagers_go_to_market
note: Ada has a river between her farm and the town.
level: world
seed: 1
seeds: 5
seconds: 70
expect:
  - {npc: Ada, reaches: highmarket, within: 30}
  - {npc: Ada, enters: work, after: 30}
  - {npc: Greta, reaches: eastwick, within: 30}
  - {npc: Ines, reaches: northwold, within: 30}
  - {npc: Carter, reaches: northwold}
