format: 1
name: colonel
variables:
  health: 100
  unrest: 0
perception: {hearing: 20}
initial: in_his_chair
states:
  in_his_chair:
    enter:
      - crouch: {}
      - set: {unrest: 0}
    transitions:
      - {to: alarmed, event: hit}
      - {to: alarmed, when: unrest > 2}
    initial: asleep
    states:
      asleep:
        transitions:
          - {to: dozing, when: "in_zone('study', player)"}

      dozing:
        note: Unrest grows while he hears steps, and ebbs while he does not. Only running carries twice as far as the player is.
        execute:
          - set: {unrest: "max(0, unrest + dt * if(can_hear(player, 2 * distance(player)), 3, if(can_hear(player), 1, -0.7)))"}
        transitions:
          - {to: asleep, when: "unrest == 0 and not in_zone('study', player)"}
        initial: snoring
        states:
          snoring:
            enter:
              - log: {message: Zzz...}
            criteria: unrest > 0.6
            next: stirring

          stirring:
            enter:
              - log: {message: "Mmm?"}
            criteria: unrest > 1.3
            next: about_to_wake
            transitions:
              - {to: snoring, when: unrest < 0.1}

          about_to_wake:
            enter:
              - log: {message: "Eh? Who is that?"}
            criteria: unrest < 0.8
            next: stirring

  alarmed:
    enter:
      - log: {message: "A burglar, by thunder!"}
      - raise: {event: shouting, to: nearby, radius: 80}
      - make_noise: {radius: 25}
    criteria: time_in_state > 8
    next: in_his_chair

layout:
  (global):
    at: [0, 313]

  alarmed:
    at: [251, 729]

  in_his_chair:
    at: [184, 79]

  in_his_chair/asleep:
    at: [91, 0]

  in_his_chair/dozing:
    at: [66, 245]

  in_his_chair/dozing/about_to_wake:
    at: [26, 246]

  in_his_chair/dozing/snoring:
    at: [59, 0]

  in_his_chair/dozing/stirring:
    at: [56, 123]

