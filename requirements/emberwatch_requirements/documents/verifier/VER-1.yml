header: Verdicts have three values
level: 1
text: |
  A rate shall pass or fail only when a one-sided Clopper–Pearson bound puts it on that side of its limit.
  Otherwise the verdict shall be insufficient, and shall say how much more evidence it would take.
rationale: |
  A bare rate from a small sample can pass a detector that breaks the limit.
links:
- MLSR2: null
- MLSR3: null
- ASM-4: null
- ASM-6: null
reviewed: null
