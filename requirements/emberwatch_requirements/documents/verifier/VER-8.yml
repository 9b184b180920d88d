header: The report can be checked
level: 8
text: |
  The report shall be one self-contained page with the hashes of the model, requirements, corpus and code,
  and a command that replays any case with the same result.
rationale: |
  An assessor must be able to tell what was judged, and to see a miss for themselves.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
- MLSR4: null
reviewed: null
