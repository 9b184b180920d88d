settings:
  digits: 1
  itemformat: yaml
  parent: REQ-SAFE-ER
  prefix: MLSR
  sep: ''
attributes:
  reviewed:
  - false_frames_per_month
  - found_share
  - judged
  - kind
  - overshoot_px
  - planned
  - rationale
  - table
