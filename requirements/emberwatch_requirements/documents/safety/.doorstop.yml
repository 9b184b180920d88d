settings:
  digits: 1
  itemformat: yaml
  parent: HAZ
  prefix: REQ-SAFE-ER
  sep: '-'
attributes:
  defaults:
    kind: safety
  reviewed:
  - identified_share
  - judged
  - kind
  - notification_h
  - planned
  - position_m
  - rationale
