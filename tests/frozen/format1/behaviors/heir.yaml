format: 1
name: heir
extends: sentry
global:
  transitions:
    - {name: die, remove: true}
states:
  watch:
    criteria: health < 10
    next: rest
  spare:
    remove: true
