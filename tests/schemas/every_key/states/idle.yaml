format: 1
parameters: {pause: 1}
execute: [{wander: {pause: pause}}]
