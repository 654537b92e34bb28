format: 1
name: regions
initial: awake
states:
  awake:
    parallel: true
    next: asleep
    states:
      legs:
        initial: stand
        states:
          stand:
            transitions:
              - {to: walk, event: bell}
              - {to: /awake/legs/walk, when: a}
          walk:
            transitions:
              - {to: sit, when: c}
          sit: {final: true}
      voice:
        initial: quiet
        states:
          quiet:
            transitions:
              - {to: call, event: bell}
              - {to: /asleep, when: b}
          call: {final: true}
  asleep:
    transitions:
      - {to: /awake/voice/quiet, event: knock, delay: 0.75}
