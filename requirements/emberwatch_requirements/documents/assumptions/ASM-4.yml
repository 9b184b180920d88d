header: Rates are shown with confidence
level: 4
kind: assumption
confidence: 95%
text: |
  A rate meets or breaks its limit when a one-sided Clopper–Pearson bound, at a confidence of {confidence},
  lies on that side of it. Otherwise the evidence is insufficient.
rationale: |
  The requirements give rates, but not how surely a sample must show them.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- MLSR2: null
- MLSR3: null
- MLSR4: null
reviewed: null
