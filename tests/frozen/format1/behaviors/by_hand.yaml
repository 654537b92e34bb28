# The short forms and the spellings that the editor reads but does not write.
format: 1
variables: {alert: yes, patience: "3"}
states:
    pace: &pacing          # four spaces
        execute: [stop, {face: [3, 1, 3]}]
        criteria: time_in_state > patience
        next: sulk
    sulk:
        <<: *pacing
        note: >
            Two lines
            of a note.
        criteria: alert
        next: pace
initial: pace
layout: {pace: [0, 0], sulk: [200, 0]}
