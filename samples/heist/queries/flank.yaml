format: 1
name: flank
note: A clear shot, from as far round from the leader, or else from here, as it can get.
generate:
  ring: {around: target, from: 3, to: 8}
filter:
  - visible_from(item, target)
score:
  - {value: "angle_at(target, item, if(team.leader == none, self, team.leader))", prefer: high, weight: 2}
  - {value: path_cost(item), prefer: low}
claim: 2.5
