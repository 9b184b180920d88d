settings:
  digits: 1
  itemformat: yaml
  parent: REQ-SAFE-ER
  prefix: FRAME
  sep: '-'
attributes:
  reviewed:
  - frame_budget_s
  - judged
  - kind
  - planned
  - rationale
