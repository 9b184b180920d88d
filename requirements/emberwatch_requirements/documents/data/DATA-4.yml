header: Simulation is seeded, and comes with its truth
level: 4
text: |
  One seed shall give the same frames byte for byte, flagged as simulated, with the pixels of each true fire
  beside them.
rationale: |
  A result that cannot be made again, or has no truth, cannot be checked.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: xJVn6ydtnh-xiraMDwot4aJmAFhg9HIcECDXcU0Hoeg=
