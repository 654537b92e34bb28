format: 1
name: going_back
variables: {clock: 0}
initial: patrol
states:
  patrol:
    enter: [say: patrol enter]
    execute:
      - set: {clock: time_in_state}
    transitions:
      - {to: fight, when: level == 1}
      - {to: patrol, when: level == 5, resume: true}
      - {to: previous, when: level == 20}
    initial: out
    states:
      out:
        transitions:
          - {to: home, when: a}
      home:
        enter: [say: home enter]
        transitions:
          - {to: previous, when: b}
  fight:
    transitions:
      - {to: hide, when: level == 2}
      - {to: previous, when: level == 0}
      - {to: patrol, when: level == 30, resume: true}
      - {to: patrol, when: level == 70}
  hide:
    criteria: level == 0
    next: previous
