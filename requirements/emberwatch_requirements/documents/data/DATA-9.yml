header: A wrong corpus index is refused
level: 9
text: |
  An index that is malformed, has a box outside its frame, or puts one product in both splits shall be
  refused with the entry and the cause.
rationale: |
  Wrong labels, or a scene shared with training, make every rate look better or worse than it is.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: -6paLyiZmp2KAl-EA1SS7vV9C6ZH84kZ20MvTeVvJes=
