header: A user's corpus is read or refused
level: 9
text: |
  The verifier shall judge a user's own corpus, with an index or in the layout of Pereira et al. with its
  masks, or refuse it with the file and the cause.
rationale: |
  Real imagery is the strongest grade of evidence, and a misread label corrupts it.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: uTSylppSzzHfRh4Oa2rmFJZof2vB18U2j0e60fj-1hU=
