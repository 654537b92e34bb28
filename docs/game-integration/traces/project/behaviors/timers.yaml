format: 1
name: timers
initial: calm
global:
  transitions:
    - {to: asleep, when: c, for: 0.5}
states:
  calm:
    transitions:
      - {to: startled, when: b, cooldown: 1}
      - {to: angry, when: a, for: 0.75}
  startled:
    transitions:
      - {to: previous}
  angry:
    transitions:
      - {to: calm, for: 0.5}
  asleep:
    criteria: not c
    next: calm
