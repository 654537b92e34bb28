format: 1
name: room_to_search
note: The claim keeps two guards out of one room, and the visit keeps them from going back.
generate:
  places: {tag: room}
filter:
  - time_since_visit(item) > 30
score:
  - {value: "distance_between(item, target)", prefer: low, weight: 2}
  - {value: path_cost(item), prefer: low}
