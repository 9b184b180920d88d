reviewed: GIX_3TUUi-8qqKEM9ftEp8ASlDAg3TM1SbMgGvtt_Yc=
header: The better health model flies
level: 24
text: |
  The BiGAN and the Mahalanobis baselines shall be fitted to the same healthy telemetry, with limits set on
  passes and real scenes that they have not seen. The one that catches most faults shall fly.
rationale: |
  A learned model must earn its place against a plain one.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
