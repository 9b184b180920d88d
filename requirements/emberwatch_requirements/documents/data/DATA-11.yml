header: Training is repeatable and blind to the test split
level: 11
text: |
  One seed shall give one model, which finds a plain fire, without any test frame being opened.
rationale: |
  A verdict on scenes that the model has seen says nothing about new ones.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: pwKxsFk35PNgOkdZ8KJ1oiwUv5ievuepnl1bWQxSupg=
