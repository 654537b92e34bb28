format: 1
name: guard
variables:
  health: 100
  lead: [0, 0, 0]
  team.leader: {entity: none}
  post: [0, 0, 0]
perception: {range: 10, field_of_view: 100, rise: 0.4, decay: 4, hearing: 5}
define:
  noticed: awareness(player) > 0.2 or can_hear(player)
  spotted: awareness(player) >= 1
  last_seen: team_last_known_position(player)
  lost: team_last_known_age(player) > 5
initial: on_duty
states:
  on_duty:
    transitions:
      - {to: down, when: health <= 0}
      - {to: knocked_out, event: hit, when: awareness(player) < 0.5, cooldown: 30}
    parallel: true
    states:
      legs:
        initial: calm
        states:
          calm:
            transitions:
              - {to: fight, when: spotted}
              - {to: fight, event: hit}
              - {to: fight, event: alarm, delay: 0.5}
              - {to: search, event: intruder, when: not is_open('gold1'), delay: 0.5}
            initial: patrol
            states:
              patrol:
                execute:
                  - follow_route: {}
                transitions:
                  - {to: suspicious, when: noticed}
                  - {to: check_noise, event: noise}
                  - {to: hold_exit, when: is_open('gold1'), for: 1}
                  - {to: check_vault, when: is_open('vault_door') and can_see(place('vault')), cooldown: 70}

              suspicious:
                enter:
                  - log: {message: "Is somebody there?"}
                  - set: {lead: last_known_position(player)}
                steps:
                  - face: {target: lead}
                  - wait: {seconds: 1}
                  - investigate: {target: "if(distance_between(lead, player) < 2, position_of(player), last_known_position(player))"}
                next: patrol

              check_noise:
                enter:
                  - log: {message: "What was that?"}
                steps:
                  - investigate: {target: event_position, look: 3}
                next: patrol
                transitions:
                  - {to: suspicious, when: noticed}

              check_vault:
                enter:
                  - log: {message: "Who left the vault open?"}
                steps:
                  - investigate: {target: place('vault')}
                next: patrol
                transitions:
                  - {to: suspicious, when: noticed}

              hold_exit:
                note: Once the gold is gone, each watches a way out.
                steps:
                  - investigate: {target: post, pace: 1.6, look: 6}
                next: hold_exit
                transitions:
                  - {to: suspicious, when: noticed}
                  - {to: check_noise, event: noise}

          fight:
            note: The one who saw the player first takes cover. The others go round.
            criteria: lost and time_in_state > 5
            next: search
            initial: flank
            states:
              flank:
                execute:
                  - move_to_best: {query: flank, target: last_seen, pace: 1.7}
                transitions:
                  - {to: take_cover, when: "team.leader == self and has_best('cover', last_seen, 7)"}
                  - {to: close_in, when: path_failed}

              take_cover:
                steps:
                  - move_to_best: {query: cover, target: last_seen, range: 7, pace: 1.7, unseen_by: last_seen}
                  - crouch: {}
                  - wait: {seconds: 1}
                  - crouch: {down: false}
                  - move_to: {target: "peek_from(self, last_seen)"}
                  - wait: {seconds: 2}
                next: flank
                transitions:
                  - {to: close_in, when: step_failed}

              close_in:
                execute:
                  - move_to: {target: last_seen, pace: 1.7, within: 3, or_nearest: true}
                criteria: time_in_state > 2
                next: flank

          call_for_search:
            enter:
              - log: {message: We have an intruder. Search the house!}
              - raise: {event: intruder, to: team}
              - raise: {event: shouting, to: nearby, radius: 80}
            criteria: time_in_state > 1
            next: search

          search:
            note: Each claims a room that none of the team has been in lately, until there is none.
            criteria: time_in_state > 35
            next: give_up
            transitions:
              - {to: fight, when: not lost}
            initial: last_sighting
            states:
              next_room:
                steps:
                  - move_to_best: {query: room_to_search, target: last_seen, pace: 1.3}
                  - investigate: {target: position_of(self)}
                next: next_room
                transitions:
                  - {to: /on_duty/legs/give_up, when: step_failed}

              last_sighting:
                note: The leader looks into any hiding place that is right by it.
                steps:
                  - move_to: {target: "if(distance_between(last_seen, player) < 2, position_of(player), last_seen)", pace: 1.3, or_nearest: true}
                  - investigate: {target: position_of(self)}
                next: next_room
                transitions:
                  - {to: next_room, when: team.leader != self}

          give_up:
            enter:
              - log: {message: Nobody here. Back to my post.}
              - set: {team.leader: none}
            criteria: time_in_state > 1
            next: calm

      head:
        initial: scan
        states:
          scan:
            transitions:
              - {to: shout, when: spotted and health_of(team.leader) <= 0}
              - {to: aim, when: "team.leader != none and can_see(player, field_of_view = 240)"}

          shout:
            enter:
              - set: {team.leader: self}
              - raise: {event: alarm, to: team}
              - raise: {event: shouting, to: nearby, radius: 80}
              - log: {message: "Stop, thief!"}
            criteria: time_in_state > 0.3
            next: aim

          aim:
            execute:
              - attack: {target: player, damage: 8, cooldown: 1, range: 10}
            transitions:
              - {to: scan, when: "not can_see(player, field_of_view = 360)", for: 2}

  knocked_out:
    note: A blow that it did not see coming. It takes no more harm while it lies there.
    enter:
      - log: {message: Oof!}
      - crouch: {}
      - raise: {event: guard_down, to: nearby, radius: 80}
    execute:
      - set: {health: 100}
    criteria: time_in_state > 30
    next: /on_duty/legs/call_for_search

  down:
    final: true

layout:
  (global):
    at: [0, 946]

  down:
    at: [757, 2059]
    color: "#e8684a"

  knocked_out:
    at: [962, 2009]
    color: "#6fdbe6"

  on_duty:
    at: [184, 63]

  on_duty/head:
    at: [1087, 44]

  on_duty/head/aim:
    at: [214, 289]
    color: "#4f9de0"

  on_duty/head/scan:
    at: [214, 0]
    color: "#3fb98c"

  on_duty/head/shout:
    at: [0, 118]
    color: "#d983c9"

  on_duty/legs:
    at: [24, 44]

  on_duty/legs/call_for_search:
    at: [733, 895]
    color: "#a6cf4f"

  on_duty/legs/calm:
    at: [27, 56]

  on_duty/legs/calm/check_noise:
    at: [210, 324]

  on_duty/legs/calm/check_vault:
    at: [584, 324]

  on_duty/legs/calm/hold_exit:
    at: [213, 463]
    color: "#f4e3b2"

  on_duty/legs/calm/patrol:
    at: [358, 0]

  on_duty/legs/calm/suspicious:
    at: [393, 123]

  on_duty/legs/fight:
    at: [24, 771]
    color: "#e0c23c"

  on_duty/legs/fight/close_in:
    at: [270, 340]
    color: "#e85d96"

  on_duty/legs/fight/flank:
    at: [232, 0]
    color: "#c760e8"

  on_duty/legs/fight/take_cover:
    at: [0, 137]
    color: "#b5e8bf"

  on_duty/legs/give_up:
    at: [617, 1713]
    color: "#f2a9b4"

  on_duty/legs/search:
    at: [483, 1385]
    color: "#f0a05a"

  on_duty/legs/search/last_sighting:
    at: [12, 139]
    color: "#9fb3a1"

  on_duty/legs/search/next_room:
    at: [28, 0]
    color: "#c9a0a0"

