header: The safety case is drawn from the evidence
level: 12
planned: true
text: |
  trace shall write a GSN argument from the hazards to the latest evidence, in which a claim with missing,
  stale, failed or only simulated evidence is drawn as such up to the top.
rationale: |
  A matrix shows that evidence exists, and an argument shows why it is enough.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
