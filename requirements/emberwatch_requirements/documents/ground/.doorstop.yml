settings:
  digits: 1
  itemformat: yaml
  parent: REQ-SAFE-ER
  prefix: GND
  sep: '-'
attributes:
  reviewed:
  - judged
  - kind
  - planned
  - rationale
