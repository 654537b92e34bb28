format: 1
name: guests_take_turns_on_the_bench
note: It is for one, and all three get a turn.
level: manor
seed: 1
seeds: 5
seconds: 40
expect:
  - {all: guests, enters: at_ease/stroll}
  - {all: guests, always: not is_occupying or distance(place('bench.seat')) < 0.5}
  - {npc: Eve, always: not is_occupying or distance(Finn) > 0.5 and count_free('seat') == 0}
  - {all: guests, never_enters: flee}
