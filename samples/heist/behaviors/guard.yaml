format: 1
name: guard
variables:
  health: 75
  lead: [0, 0, 0] # what made it suspicious
  team.leader: {entity: none} # the first to see the player
perception: {range: 10, field_of_view: 100, rise: 0.6, decay: 4, hearing: 4}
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
            initial: patrol
            states:
              patrol:
                execute:
                  - follow_route: {}
                transitions:
                  - {to: suspicious, when: noticed}
                  - {to: check_noise, event: noise}
              suspicious:
                enter:
                  - set: {lead: last_known_position(player)}
                steps:
                  - face: {target: lead}
                  - wait: {seconds: 1}
                  - investigate: {target: last_known_position(player)}
                next: patrol
              check_noise:
                steps:
                  - investigate: {target: event_position, look: 3}
                transitions:
                  - {to: suspicious, when: noticed}
                next: patrol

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
                transitions:
                  - {to: close_in, when: step_failed}
                next: flank
              close_in:
                execute:
                  - move_to: {target: last_seen, pace: 1.7, within: 3, or_nearest: true}
                criteria: time_in_state > 2
                next: flank

          search:
            note: Each claims a room that none of the team has been in lately, until there is none.
            transitions:
              - {to: fight, when: not lost}
            criteria: time_in_state > 35
            next: give_up
            initial: next_room
            states:
              next_room:
                steps:
                  - move_to_best: {query: room_to_search, target: last_seen, pace: 1.3}
                  - investigate: {target: position_of(self)}
                transitions:
                  - {to: ../give_up, when: step_failed}
                next: next_room

          give_up:
            enter:
              - log: {message: gives up the search}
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
            criteria: time_in_state > 0.3
            next: aim
          aim:
            execute:
              - attack: {target: player, damage: 6, cooldown: 1.2, range: 10}
            transitions:
              - {to: scan, when: "not can_see(player, field_of_view = 360)", for: 2}

  down: {final: true}
