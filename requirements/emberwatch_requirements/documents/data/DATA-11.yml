header: Training is repeatable and blind to the test split
level: 11
text: |
  One seed shall give one model, which finds a plain fire, without any test frame being opened.
rationale: |
  A verdict on scenes that the model has seen says nothing about new ones.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
