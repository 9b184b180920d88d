header: Real backgrounds stay real
level: 2
text: |
  Real pixels that the simulator did not touch shall keep their counts. Relighting shall scale the reflected
  light and not the sensor's noise.
rationale: |
  Injected evidence ranks above simulated only because its background is real.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: IoiRw-gH0yq3jpCzXsvh0UKhZTl5RIIsBvYz2aGaSMs=
