settings:
  digits: 1
  itemformat: yaml
  parent: MLSR
  prefix: VER
  sep: '-'
attributes:
  reviewed:
  - judged
  - kind
  - planned
  - rationale
