format: 1
name: nap
parameters: {length: 5}
note: A short sleep.
use: idle
with: {pause: 2}
enter:
  - log: yawn
execute:
  - wait: {seconds: length}
exit:
  - log: up
criteria: waited
initial: doze
states:
  doze: {}
properties: {pose: lying}
