header: The mission sets the frames a month
level: 8
kind: assumption
text: |
  A mission profile gives the number of frames taken in a month, and all are taken to be fire-free. Only
  whole frames count as frames. On crops of real imagery, false alarms are counted by area.
rationale: |
  MLSR3 has no denominator, and its limit is the only number that REQ-SAFE-ER-4 has.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- REQ-SAFE-ER-4: null
- MLSR3: null
reviewed: null
