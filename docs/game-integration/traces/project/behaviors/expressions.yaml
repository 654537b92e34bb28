format: 1
name: expressions
variables:
  count: 0
  rest: 0
  home: [1, 2, 3]
  mood: calm
  odd: false
initial: counting
states:
  counting:
    execute:
      - set: {count: count + 1, rest: -count % 3, odd: count % 2 != 0}
      - point: {at: "home + [count, 0, 0] - [0, 1, 0]", times: "max(1, level, abs(rest) * 2 - 1 / 4)"}
      - say: mood
    transitions:
      - {to: done, when: "not odd and a or mood == 'cross' and home != [1, 2, 3]"}
  done:
    enter:
      - point: self
      - set: {mood: "'glad'"}
    transitions:
      - {to: counting, when: self != none}
