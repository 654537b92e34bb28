format: 1
parameters: {pause: 1}
execute: [{wander: {pause: pause}}]
steps: [{log: strolling}]
parallel: false
select: initial
margin: 0.1
min_time: 1
