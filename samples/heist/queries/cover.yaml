format: 1
name: cover
note: Near cover from which it can still shoot.
generate:
  cover: {around: self, against: target}
filter:
  - distance_between(item, target) > 2.5
  - visible_from(peek_from(item, target), target)
score:
  - {value: "path_cost(item, unseen_by = target)", prefer: low}
