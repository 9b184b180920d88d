settings:
  digits: 1
  itemformat: yaml
  prefix: HAZ
  sep: '-'
attributes:
  defaults:
    kind: hazard
  reviewed:
  - judged
  - kind
  - planned
  - rationale
