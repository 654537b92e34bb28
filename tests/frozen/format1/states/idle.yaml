format: 1
name: idle
parameters: {pause: 1}
execute:
  - wander: {pause: pause}
