format: 1
name: driver
variables:
  health: 100
  was_seen: false
  was_violent: false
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
              - log: {message: "That blinds the drone for a minute, too. Now the lever in the library. The front door is locked and the windows are too high, so try the kitchen at the back, or the garden stair."}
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
              - log: {message: "You have the gold, and the police are a minute away! The guards are covering the ways out, so draw one off with a noise, and get to the van."}
            steps:
              - wait: {seconds: 30}
              - log: {message: Thirty seconds until the police come. Get to the van!}
              - wait: {seconds: 20}
              - log: {message: Ten seconds! Run for it!}
              - wait: {seconds: 10}
            next: /too_late
            transitions:
              - {to: /narrow_escape, event: at_van, when: was_seen and not has_everything}
              - {to: /perfect_heist, event: at_van, when: has_everything and not was_seen and not was_violent}
              - {to: /clean_getaway, event: at_van, when: not was_seen}
              - {to: /smash_and_grab, event: at_van}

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
              - log: {message: "First pull the fuse in the garden shed, or the vault won't budge. Footsteps are heard inside the blue rings, so hold Shift. You can knock out a guard who hasn't noticed you, but it costs the third star."}
            transitions:
              - {to: pull_the_lever, event: power_cut}

      record:
        initial: not_found_out
        states:
          not_found_out:
            transitions:
              - {to: found_out, event: shouting}
              - {to: knocked_somebody_out, event: guard_down}

          found_out:
            enter:
              - set: {was_seen: true}
              - log: {message: "They know you're here, which costs a star. Break their sight, hide in a bush or behind a curtain, and finish the job."}
            final: true

          knocked_somebody_out:
            enter:
              - set: {was_violent: true}
            transitions:
              - {to: found_out, event: shouting}

  perfect_heist:
    enter:
      - log: {message: "Three stars: the gold, every trinket, and no alarm. It can be done in under four minutes, without going back."}
    final: true

  clean_getaway:
    enter:
      - log: {message: "Two stars: the gold, and no alarm. For three, bring every trinket, and knock nobody out."}
    final: true

  smash_and_grab:
    enter:
      - log: {message: "Two stars: the gold and every trinket. For three, do it without being found out."}
    final: true

  too_late:
    enter:
      - log: {message: "Those are sirens. I am off, and you are on your own."}
    final: true

  narrow_escape:
    enter:
      - log: {message: "One star: you got the gold. There is one more for bringing all the trinkets, and one for not being found out."}
    final: true

  caught:
    final: true

layout:
  (global):
    at: [0, 308]

  caught:
    at: [23, 744]
    color: "#f2a9b4"

  clean_getaway:
    at: [763, 734]
    color: "#d983c9"

  job:
    at: [184, 111]

  job/record:
    at: [747, 44]
    color: "#e0c23c"

  job/record/found_out:
    at: [0, 104]
    color: "#a6cf4f"

  job/record/knocked_somebody_out:
    at: [133, 243]

  job/record/not_found_out:
    at: [170, 0]
    color: "#9a8fe0"

  job/task:
    at: [36, 44]

  job/task/get_away:
    at: [291, 139]

  job/task/pull_the_fuse:
    at: [0, 374]

  job/task/pull_the_lever:
    at: [0, 179]

  job/task/rob_the_vault:
    at: [384, 0]

  job/task/wait_for_the_time_lock:
    at: [291, 342]

  narrow_escape:
    at: [183, 734]
    color: "#f0a05a"

  perfect_heist:
    at: [471, 734]
    color: "#e8684a"

  smash_and_grab:
    at: [1055, 734]

  too_late:
    at: [1343, 734]

