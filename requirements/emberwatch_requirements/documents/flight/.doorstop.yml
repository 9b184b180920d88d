settings:
  digits: 1
  itemformat: yaml
  parent: MLSR
  prefix: FSW
  sep: '-'
attributes:
  reviewed:
  - judged
  - kind
  - planned
  - rationale
