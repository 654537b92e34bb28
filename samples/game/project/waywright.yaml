format: 1
name: Yard
tick_rate: 30
start_level: yard
actions:
  say:
    summary: Prints a line.
    parameters:
      line: {type: text}
