format: 1
name: carter
initial: drive
states:
  drive:
    execute:
      - follow_route: {route: trade}

