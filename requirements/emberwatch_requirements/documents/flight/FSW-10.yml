header: There is one mask
level: 10
text: |
  The mask shall be the pixels that pass the screen and that the network, run over the whole frame, scores
  at or above its threshold. Chips and tiles shall give the same scores to within 0.00001.
rationale: |
  Evidence gathered under one schedule must hold under the other.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
reviewed: null
