header: A faulty detector fails
level: 5
text: |
  A detector that overshoots by 7 pixels shall fail MLSR1, one that drops one fire in ten MLSR2, one that
  fires on empty frames MLSR3, and one that is blind only in heavy winter cloud MLSR4, in a report that
  names those factors.
rationale: |
  A pass means something only from a verifier that has been seen to fail.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
- MLSR4: null
reviewed: null
