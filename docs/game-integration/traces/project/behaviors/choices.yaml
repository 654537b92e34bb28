format: 1
name: choices
select: best
margin: 0.5
min_time: 0.5
states:
  eat:
    score: level
  chat:
    score: 1
    select: random
    min_time: 0
    states:
      joke: {score: 1, criteria: a}
      grumble: {score: 3, criteria: a}
