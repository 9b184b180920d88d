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
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: OAmIE8A3w6FCl9ijxlJka6OuJ5YE_nnx8vz5q6NoFsY=
