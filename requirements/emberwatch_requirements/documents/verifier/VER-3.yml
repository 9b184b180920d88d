header: Detections are judged against geometry
level: 3
text: |
  Overshoot, position on the ellipsoid, fires found and false alarms shall be judged against the simulator's
  own geometry, as ASM-5 and ASM-7 define them, and never against a detector's output.
rationale: |
  Truth taken from a detector shares that detector's errors.
links:
- REQ-SAFE-ER-1: null
- MLSR1: null
- MLSR2: null
- MLSR3: null
- ASM-5: null
- ASM-7: null
reviewed: null
