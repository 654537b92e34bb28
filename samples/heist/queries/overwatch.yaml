format: 1
name: overwatch
note: A place in the air with a view of the target.
generate:
  ring: {around: target, from: 2.5, to: 4}
filter:
  - visible_from(item, target)
score:
  - {value: item.y, prefer: high}
  - {value: path_cost(item), prefer: low, weight: 2}
