header: Each check of evaluate can fail
level: 8
text: |
  A detector that misses fires, overshoots, misplaces alerts or raises false alarms shall fail the matching
  check of evaluate and no other. Its limits shall equal those of MLSR1 and REQ-SAFE-ER-1, and its report
  shall hold the counts.
rationale: |
  Models are chosen on these checks.
links:
- REQ-SAFE-ER-1: null
- MLSR1: null
- MLSR2: null
- MLSR3: null
reviewed: null
