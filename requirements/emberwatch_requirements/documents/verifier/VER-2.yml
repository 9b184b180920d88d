header: Grades of evidence are never pooled
level: 2
text: |
  Real, injected and simulated evidence shall be counted apart. A requirement shall fail if any grade fails,
  and otherwise take the verdict and grade of the strongest that has enough evidence.
rationale: |
  Simulated cases are so many that, pooled, they would bury a failure on real imagery.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
reviewed: null
