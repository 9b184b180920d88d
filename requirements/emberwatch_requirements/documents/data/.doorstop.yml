settings:
  digits: 1
  itemformat: yaml
  parent: MLSR
  prefix: DATA
  sep: '-'
attributes:
  reviewed:
  - judged
  - kind
  - planned
  - rationale
