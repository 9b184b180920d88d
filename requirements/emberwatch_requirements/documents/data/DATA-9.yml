header: A wrong corpus index is refused
level: 9
text: |
  An index that is malformed, has a box outside its frame, or puts one product in both splits shall be
  refused with the entry and the cause.
rationale: |
  Wrong labels, or a scene shared with training, make every rate look better or worse than it is.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
