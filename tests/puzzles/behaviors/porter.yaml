format: 1
name: porter
initial: rounds
states:
  rounds:
    execute:
      - follow_route: {}
    transitions:
      - {to: fetch, event: order}
  fetch:
    steps:
      - move_to: {target: [20.5, 1, 3.5]}
      - wait: {seconds: 1}
    next: carry
  carry:
    execute:
      - move_to: {target: [10.5, 1, 3.5]}
    criteria: distance([10.5, 1, 3.5]) < 1
    next: rounds
