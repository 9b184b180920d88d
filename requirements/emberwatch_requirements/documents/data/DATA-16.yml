reviewed: 7WMZ14F_OKML628CLHX42jAnKQgTBy_uFW--OIkUeK8=
header: evaluate shows where the algorithms differ
level: 16
text: |
  evaluate shall give pixel precision, recall and F where there are masks, and picture the places in real
  imagery that some algorithms flag and others do not.
rationale: |
  A count does not show whether a mistake is the detector's or the label's.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
