format: 1
name: Traces
tick_rate: 4
actions:
  say:
    parameters:
      word: {type: text}
  point:
    parameters:
      at: {type: place}
      times: {type: number, default: 1}
senses:
  a: {value: false}
  b: {value: false}
  c: {value: false}
  level: {value: 0}
events: [knock, bell]
event_data: {loudness: 0}
