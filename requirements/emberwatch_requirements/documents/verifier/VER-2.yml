header: Grades of evidence are never pooled
level: 2
text: |
  Real, injected and simulated evidence shall be counted apart. A requirement shall fail if any grade fails,
  and otherwise take the verdict and grade of the strongest that has enough evidence.
rationale: |
  Simulated cases are so many that, pooled, they would bury a failure on real imagery.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: AUbK84N7qid3U2Lw1sFM4JTLj9-Ykv-YABljE2nVLtA=
