header: A profile is read as written or refused
level: 3
text: |
  A mission profile shall give its frames a month, or be refused in one line with the file, the field and
  the cause. A misspelt key shall never fall back on a default.
rationale: |
  That number sets the rate of false frames that MLSR3 allows.
links:
- MLSR3: null
- ASM-8: null
reviewed: null
