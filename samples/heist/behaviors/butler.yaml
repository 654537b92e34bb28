format: 1
name: butler
variables:
  health: 100
perception: {range: 7, field_of_view: 120, rise: 0.3, hearing: 3}
initial: at_work
states:
  at_work:
    transitions:
      - {to: alarmed, when: awareness(player) >= 1 or can_hear(player)}
      - {to: alarmed, event: hit}
    initial: polishing
    states:
      polishing:
        note: No noise draws him from the silver, but the gate bell and the kettle do.
        execute:
          - face: {target: place('dining_room')}
        transitions:
          - {to: answering_the_bell, event: bell_rings}
          - {to: hearing_the_kettle, event: kettle_on}
          - {to: puzzled, when: is_open('silver')}

      answering_the_bell:
        enter:
          - log: {message: "Who can that be, at this hour?"}
        steps:
          - move_to: {target: place('doormat'), pace: 0.8, within: 1}
          - raise: {event: front_door_opens}
          - investigate: {target: place('gate'), pace: 0.8, look: 8}
          - log: {message: Nobody. Back to my silver.}
        next: going_back

      hearing_the_kettle:
        enter:
          - log: {message: "Is that the kettle starting? I shall go and see in a moment."}
        criteria: time_in_state > 6
        next: seeing_to_the_kettle

      seeing_to_the_kettle:
        enter:
          - log: {message: "Who left the kettle on?"}
        steps:
          - investigate: {target: place('kitchen'), pace: 0.8, look: 8}
          - move_to: {target: place('sideboard'), pace: 0.8}
        next: polishing

      going_back:
        steps:
          - move_to: {target: place('doormat'), pace: 0.8, within: 1}
          - raise: {event: front_door_closes}
          - move_to: {target: place('sideboard'), pace: 0.8}
        next: polishing

      puzzled:
        note: He turns to the corner, so that he traps nobody in the room.
        enter:
          - log: {message: "Now where did I put that tray?"}
        execute:
          - face: {target: "[19.5, 1, 23.5]"}

  alarmed:
    enter:
      - log: {message: Thief! Guards!}
      - raise: {event: shouting, to: nearby, radius: 80}
      - make_noise: {radius: 25}
    criteria: time_in_state > 8
    next: /at_work/going_back

layout:
  (global):
    at: [0, 236]

  alarmed:
    at: [574, 589]
    color: "#e8684a"

  at_work:
    at: [184, 44]

  at_work/answering_the_bell:
    at: [0, 171]

  at_work/going_back:
    at: [120, 358]

  at_work/hearing_the_kettle:
    at: [666, 203]

  at_work/polishing:
    at: [394, 0]

  at_work/puzzled:
    at: [376, 179]
    color: "#3fb98c"

  at_work/seeing_to_the_kettle:
    at: [752, 358]

