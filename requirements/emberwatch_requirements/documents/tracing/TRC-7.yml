header: A failure rolls up to the hazard
level: 7
text: |
  A failed test or a current verdict of fail shall show on every requirement and hazard above it, and fail
  the build. An insufficient verdict shall never show as a pass, and each verdict shall have its grade
  beside it.
rationale: |
  An assessor reads from the hazards down, and must not find a pass above a failure.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
