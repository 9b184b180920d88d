reviewed: NMno1xkkM-xvWLxOOtiNUaOLbqmFp8jksxE3SJoGWZs=
header: The monitor is calibrated for its network
level: 21
text: |
  The coverage model shall rank conditions by their density in training, and give each its own measured
  detection rate. The sampling dropout shall be the least that doubts enough false alarms, and never one that
  doubts too many fires.
rationale: |
  Each network has its own scores and its own blind spots.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
