reviewed: HgkN7ur08lZZhhV7O0hZeZdYw-bon8kjF22Lbh92ftw=
header: Training makes the monitor's models
level: 20
text: |
  train shall fit the coverage and health models from the train split alone, the same for one seed, and shall
  do so for a given network without changing it. The shipped file shall have them at full size.
rationale: |
  A model that cannot be made again cannot be corrected, and one that has seen the test scenes cannot be
  judged on them.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
