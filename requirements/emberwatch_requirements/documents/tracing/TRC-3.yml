header: A profile is read as written or refused
level: 3
text: |
  A mission profile shall give its frames a month, or be refused in one line with the file, the field and
  the cause. A misspelt key shall never fall back on a default.
rationale: |
  That number sets the rate of false frames that MLSR3 allows.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- ASM-8: TYCW077wcV4K_gtzV-G-34m7HJOwStcNT1pTbH6ySP4=
reviewed: Z8sRNLZOgLVHU0B9N1vyVMdWriey8Akmo-2ZPvcpp50=
