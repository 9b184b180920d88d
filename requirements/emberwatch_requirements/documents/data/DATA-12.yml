header: The shipped model has a known origin
level: 12
text: |
  The shipped model shall record the default recipe, and only backgrounds from the corpus's train split.
rationale: |
  Verdicts on the test split rest on the model never having seen it.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
