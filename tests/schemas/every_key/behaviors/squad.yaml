format: 1
variables: {team.alert: 0, hunger: 5}
perception: {range: 16, field_of_view: 110, rise: 1, decay: 3, hearing: 4}
define:
  spotted: awareness(player) >= 1
parallel: true
select: initial
margin: 0.1
min_time: 1
states:
  legs:
    select: best
    margin: 0.2
    min_time: 2
    states:
      eat: {score: hunger / 100, steps: [{wait: 1}, {set: {hunger: 0}}]}
      watch:
        score: 0.3
        transitions: [{to: /legs/eat, event: dawn, delay: 2, when: event.brightness > 0}]
  voice:
    parallel: false
    execute: [{raise: {event: alarm, to: team, data: {level: "if(spotted, team.alert, 0)"}}}]
