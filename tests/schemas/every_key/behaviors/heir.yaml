format: 1
extends: sentry
global:
  transitions:
    - {name: die, remove: true}
states:
  watch: {criteria: health < 10 or can_see(player), next: rest}
  spare: {remove: true}
