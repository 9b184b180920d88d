header: Verdicts have three values
level: 1
text: |
  A rate shall pass or fail only when a one-sided Clopper–Pearson bound puts it on that side of its limit.
  Otherwise the verdict shall be insufficient, and shall say how much more evidence it would take.
rationale: |
  A bare rate from a small sample can pass a detector that breaks the limit.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- ASM-4: rOeYMD5jeb1w_T0pNAH-5IGPF5ThM6JKJXffEF6l4Pw=
- ASM-6: YjZxdgUXaOs0pO3I7A_GE6tAFlUyQSmOtKTXaFEIyM0=
reviewed: efCWKJaxk9p7b8LrUz57YGg5hodd-Xs4qLPa88V1ck0=
