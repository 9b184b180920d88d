header: The shipped model has a known origin
level: 12
text: |
  The shipped model shall record the default recipe, and only backgrounds from the corpus's train split.
rationale: |
  Verdicts on the test split rest on the model never having seen it.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: SHJHz8_uKTwCgPzjCg1PfldmbvZPohh7ZuGseo1mt2o=
