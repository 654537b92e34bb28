format: 1
name: pianist
variables:
  health: 100
perception: {range: 7, field_of_view: 140, rise: 0.4}
initial: rehearsing
states:
  rehearsing:
    note: She hears nothing over her own playing.
    transitions:
      - {to: alarmed, when: awareness(player) >= 1}
      - {to: alarmed, event: hit}
    initial: playing
    states:
      playing:
        execute:
          - face: {target: place('keyboard')}
        criteria: time_in_state > 5
        next: about_to_turn

      about_to_turn:
        criteria: time_in_state > 2
        next: taking_a_bow

      taking_a_bow:
        execute:
          - face: {target: place('audience')}
        criteria: time_in_state > 3
        next: playing

  alarmed:
    enter:
      - log: {message: You are not the audience! Help!}
      - raise: {event: shouting, to: nearby, radius: 80}
      - make_noise: {radius: 25}
    criteria: time_in_state > 8
    next: rehearsing

layout:
  (global):
    at: [0, 172]

  alarmed:
    at: [165, 447]

  rehearsing:
    at: [184, 79]

  rehearsing/about_to_turn:
    at: [0, 123]

  rehearsing/playing:
    at: [57, 0]

  rehearsing/taking_a_bow:
    at: [57, 227]

