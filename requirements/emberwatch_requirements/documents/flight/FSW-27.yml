header: The model holds on real test scenes
level: 27
text: |
  On the reference corpus's test scenes, the shipped model shall meet evaluate's checks of the detector, but
  for the share of unfamiliar fires found, and shall find the real fire cores that folded to zero.
rationale: |
  A model can learn a simulator's quirks, which only real imagery shows. The model card records that the one
  check is not met.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: _d3x8tYMNH7K8raU4r0zaNQ8Gel8uil5coJWdVCc6Ys=
