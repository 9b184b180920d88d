header: Each check of evaluate can fail
level: 8
text: |
  A detector that misses fires, overshoots, misplaces alerts or raises false alarms shall fail the matching
  check of evaluate and no other. Its limits shall equal those of MLSR1 and REQ-SAFE-ER-1, and its report
  shall hold the counts.
rationale: |
  Models are chosen on these checks.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: uHc-7lmrnBUQY5ztfWOLMo7Z8ozMUZMijgp6teetvJo=
