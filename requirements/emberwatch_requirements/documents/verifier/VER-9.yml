header: A user's corpus is read or refused
level: 9
text: |
  The verifier shall judge a user's own corpus, with an index or in the layout of Pereira et al. with its
  masks, or refuse it with the file and the cause.
rationale: |
  Real imagery is the strongest grade of evidence, and a misread label corrupts it.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
