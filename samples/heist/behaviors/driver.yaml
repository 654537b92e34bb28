format: 1
name: driver
variables:
  health: 100
  was_seen: false
define:
  has_everything: is_open('silver') and is_open('violin') and is_open('letters') and is_open('necklace')
initial: job
states:
  job:
    note: What it logs is the briefing in the play view, and the zones that it waits for are the goals.
    transitions:
      - {to: caught, when: health_of(player) <= 0}
    parallel: true
    states:
      task:
        initial: pull_the_fuse
        states:
          pull_the_lever:
            enter:
              - log: {message: "That blinds the drone for a minute, too. Now the lever in the library. The front door is locked, so try the kitchen at the back, or the garden stair."}
            transitions:
              - {to: wait_for_the_time_lock, event: unlock}

          rob_the_vault:
            enter:
              - log: {message: "The vault is open. Take the trinkets first: they'll miss the gold at once."}
              - raise: {event: vault_opens}
            transitions:
              - {to: get_away, event: looted}

          get_away:
            enter:
              - log: {message: "You have the gold, and the guards are running to cover the ways out! Draw one off with a noise, and get to the van."}
            transitions:
              - {to: /narrow_escape, event: at_van, when: was_seen}
              - {to: /perfect_heist, event: at_van, when: has_everything}
              - {to: /clean_getaway, event: at_van}

          wait_for_the_time_lock:
            enter:
              - log: {message: "The vault's time lock takes 20 seconds. Hide behind a curtain, or pick up a trinket."}
              - raise: {event: time_lock_runs}
            steps:
              - wait: {seconds: 10}
              - log: {message: "Ten seconds more. The vault is upstairs, on the left."}
              - wait: {seconds: 10}
            next: rob_the_vault
            transitions:
              - {to: get_away, event: looted}

          pull_the_fuse:
            enter:
              - log: {message: "First pull the fuse in the garden shed, or the vault won't budge. Guards and guests hear footsteps, so hold Shift near them. A guard who hasn't noticed you can be knocked out, but he'll raise the house when he wakes."}
            transitions:
              - {to: pull_the_lever, event: power_cut}

      record:
        initial: unseen
        states:
          unseen:
            transitions:
              - {to: seen, event: shouting}

          seen:
            enter:
              - set: {was_seen: true}
              - log: {message: "They know you're here, so it's one star now. Break their sight, hide in a bush or behind a curtain, and finish the job."}
            final: true

  perfect_heist:
    enter:
      - log: {message: "Three stars: the gold, every trinket, and nobody saw a thing. Now try it without going back."}
    final: true

  clean_getaway:
    enter:
      - log: {message: "Two stars: the gold, and nobody saw a thing. For three, bring every trinket too."}
    final: true

  narrow_escape:
    enter:
      - log: {message: "One star: you got the gold. For two, don't let them know that you're there."}
    final: true

  caught:
    final: true

layout:
  (global):
    at: [0, 268]

  caught:
    at: [265, 664]
    color: "#f2a9b4"

  clean_getaway:
    at: [1005, 654]
    color: "#d983c9"

  job:
    at: [184, 111]

  job/record:
    at: [747, 44]
    color: "#e0c23c"

  job/record/seen:
    at: [0, 104]
    color: "#a6cf4f"

  job/record/unseen:
    at: [64, 0]
    color: "#9a8fe0"

  job/task:
    at: [36, 44]

  job/task/get_away:
    at: [291, 139]

  job/task/pull_the_fuse:
    at: [0, 294]

  job/task/pull_the_lever:
    at: [0, 139]

  job/task/rob_the_vault:
    at: [384, 0]

  job/task/wait_for_the_time_lock:
    at: [291, 262]

  narrow_escape:
    at: [425, 654]
    color: "#f0a05a"

  perfect_heist:
    at: [713, 654]
    color: "#e8684a"

