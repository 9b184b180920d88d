settings:
  digits: 1
  itemformat: yaml
  parent: REQ-SAFE-ER
  prefix: TRC
  sep: '-'
attributes:
  reviewed:
  - judged
  - kind
  - planned
  - rationale
