reviewed: kBxolwruxImqWh-179xxgBFUCK6eCgRSOeI7AGrhiUI=
header: Injected imager faults are what they are named
level: 22
text: |
  Each of the seven kinds of fault shall change only the bands that it names, in the way that its name says.
rationale: |
  A rate of faults caught means nothing if the faults are not those of FSW-35.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
