header: Imager faults are caught
level: 35
planned: true
text: |
  A dead, stuck, drifting, striped, swapped or misregistered band, or hot pixels, shall be reported within
  10 frames in 95% of runs, with at most one false event in 1,000 healthy frames.
rationale: |
  The evidence for the model holds only for a healthy imager.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
