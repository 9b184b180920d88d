header: Real backgrounds stay real
level: 2
text: |
  Real pixels that the simulator did not touch shall keep their counts. Relighting shall scale the reflected
  light and not the sensor's noise.
rationale: |
  Injected evidence ranks above simulated only because its background is real.
links:
- MLSR2: null
- MLSR3: null
reviewed: null
