header: There is one mask
level: 10
text: |
  The mask shall be the pixels that pass the screen and that the network, run over the whole frame, scores
  at or above its threshold once weighed by clutter. Chips and tiles shall give the same scores to within
  0.00001.
rationale: |
  Evidence gathered under one schedule must hold under the other.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: 7LqKR0Nx4nb9Z-xHXVGJfrhW619me9ndKVSvMB8GAtA=
