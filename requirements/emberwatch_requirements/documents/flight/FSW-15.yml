header: Missing data is never fire
level: 15
text: |
  Fill, dropped lines, zeros in cold ground and bands that end at different pixels shall be marked as no
  data and raise no alert, and a fire beside them shall still be found.
rationale: |
  Every scene has such an edge, where band ratios take the values of a fire.
links:
- MLSR1: null
- MLSR3: null
reviewed: null
