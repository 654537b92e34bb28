format: 1
name: lookout
note: High up.
generate: {ring: {around: target, from: 2, to: 5, spacing: 1}}
filter: ["visible_from(item, target)"]
score:
  - item.y
  - {value: path_cost(item), prefer: low, weight: 2}
claim: 3
every: 2
reachable: false
