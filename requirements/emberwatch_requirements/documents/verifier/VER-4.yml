header: The sweep covers Table 1
level: 4
text: |
  The full sweep shall run every in-scope cell, with sample sizes fixed beforehand and each scene's cloud,
  fire size and intensity measured. Out-of-scope values shall be run and reported, and shall change no
  verdict.
rationale: |
  A cell that is left out, or whose scenes lie in another, is not covered.
links:
- MLSR4: null
- ASM-9: null
- ASM-10: null
reviewed: null
