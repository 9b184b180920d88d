header: Imager faults are caught
level: 35
text: |
  A dead, stuck, drifting, striped, swapped or misregistered band, or hot pixels, shall be reported within
  10 frames in 95% of runs, with at most one false event in 1,000 healthy frames.
rationale: |
  The evidence for the model holds only for a healthy imager.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: 8FLzA7AzC27OWj3ogidVc-wgkvSfgc_j6K8ji5RCWWI=
