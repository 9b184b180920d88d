header: Simulation is seeded, and comes with its truth
level: 4
text: |
  One seed shall give the same frames byte for byte, flagged as simulated, with the pixels of each true fire
  beside them.
rationale: |
  A result that cannot be made again, or has no truth, cannot be checked.
links:
- MLSR1: null
- MLSR2: null
reviewed: null
