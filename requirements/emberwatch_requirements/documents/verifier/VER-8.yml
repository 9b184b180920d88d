header: The report can be checked
level: 8
text: |
  The report shall be one self-contained page with the hashes of the model, requirements, corpus and code,
  and a command that replays any case with the same result.
rationale: |
  An assessor must be able to tell what was judged, and to see a miss for themselves.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: WtRUnfFshzBD_78DfAoXSuxaNHm0OpCBAlXEKs9iu_Q=
