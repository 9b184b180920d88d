header: Which fires are visible
level: 7
kind: assumption
text: |
  A fire is visible when it meets the Schroeder conditions in the frame, so one under opaque cloud is not.
  Fires are counted, not pixels. A frame that gets "cannot tell" and no alert has missed its fire.
rationale: |
  REQ-SAFE-ER-3 follows from MLSR2 only with this meaning of "visible".
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- REQ-SAFE-ER-3: null
- MLSR2: null
reviewed: null
