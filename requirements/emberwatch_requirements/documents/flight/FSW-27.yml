header: The model holds on real test scenes
level: 27
text: |
  On the reference corpus's test scenes, the shipped model shall meet every check of evaluate, and shall
  find the real fire cores that folded to zero.
rationale: |
  A model can learn a simulator's quirks, which only real imagery shows.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
reviewed: null
