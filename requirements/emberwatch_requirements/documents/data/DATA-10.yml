header: Training examples are seeded and rightly labelled
level: 10
text: |
  One seed shall give the same training chips, and those labelled as fire shall have a fire's rise from band
  6 to band 7. Without PyTorch, train shall say how to install it.
rationale: |
  The model detects what its labels call fire.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: ZAF8UYqC_geSPtztytHd9N5bQasJ8pXMqg5ptxkEGfU=
