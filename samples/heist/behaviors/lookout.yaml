format: 1
name: lookout
variables:
  health: 100
  picked: 0
initial: on_the_radio
states:
  on_the_radio:
    parallel: true
    states:
      tips:
        initial: watching
        states:
          watching:
            transitions:
              - {to: silver, when: "min(distance_between(player, place('sideboard')), distance_between(player, place('gate'))) < 10 and not is_open('silver')", cooldown: 600}
              - {to: violin, when: "distance_between(player, place('salon')) < 6 and position_of(player).y < 3 and not is_open('violin')", cooldown: 600}
              - {to: letters, when: "distance_between(player, place('study')) < 7 and position_of(player).y > 4 and not is_open('letters')", cooldown: 600}
              - {to: necklace, when: "distance_between(player, place('fountain')) < 10 and not is_open('necklace')", cooldown: 600}

          silver:
            enter:
              - log: {message: "No noise will draw Hobbs from the silver. Ring the gate bell, and he leaves the front door open. Or put the kettle on."}
            criteria: time_in_state > 6
            next: watching

          violin:
            enter:
              - log: {message: Picking the violin's case takes seven seconds in all. Duck behind the sofa whenever Ivy is about to turn and bow.}
            criteria: time_in_state > 6
            next: watching

          letters:
            enter:
              - log: {message: "The Colonel sleeps by his letters, and hears even a tiptoe. Sneak until he stirs, and then keep still until he snores again."}
            criteria: time_in_state > 6
            next: watching

          necklace:
            enter:
              - log: {message: The necklace is on the fountain. Those guests will go and look at any noise.}
            criteria: time_in_state > 6
            next: watching

      lock:
        initial: shut
        states:
          shut:
            transitions:
              - {to: picking, when: "in_zone('case_lock', player)"}

          picking:
            enter:
              - log: {message: "You are picking the lock. If you must hide, it will stay as you leave it."}
            execute:
              - set: {picked: picked + dt}
            criteria: picked > 7
            next: open
            transitions:
              - {to: shut, when: "not in_zone('case_lock', player)"}
            initial: begun
            states:
              begun:
                criteria: picked > 2
                next: halfway

              halfway:
                enter:
                  - log: {message: Under five seconds of picking to go.}
                criteria: picked > 5
                next: nearly

              nearly:
                enter:
                  - log: {message: Under two seconds of picking to go!}

          open:
            enter:
              - log: {message: Click. You have the violin!}
              - raise: {event: took_violin}
            final: true

layout:
  (global):
    at: [0, 0]

  on_the_radio:
    at: [24, 165]

  on_the_radio/lock:
    at: [1324, 44]

  on_the_radio/lock/open:
    at: [29, 551]
    color: "#9a8fe0"

  on_the_radio/lock/picking:
    at: [24, 183]
    color: "#d983c9"

  on_the_radio/lock/picking/begun:
    at: [64, 0]
    color: "#f2a9b4"

  on_the_radio/lock/picking/halfway:
    at: [0, 104]
    color: "#2fa3a8"

  on_the_radio/lock/picking/nearly:
    at: [0, 227]
    color: "#b9925e"

  on_the_radio/lock/shut:
    at: [89, 0]
    color: "#6fdbe6"

  on_the_radio/tips:
    at: [24, 114]

  on_the_radio/tips/letters:
    at: [644, 118]
    color: "#4f9de0"

  on_the_radio/tips/necklace:
    at: [976, 118]
    color: "#e8684a"

  on_the_radio/tips/silver:
    at: [0, 118]

  on_the_radio/tips/violin:
    at: [294, 118]
    color: "#3fb98c"

  on_the_radio/tips/watching:
    at: [546, 0]

