header: Mission analysis judges the time to an alert
level: 8
planned: true
text: |
  From a profile's orbits, ground stations, cloud and operator delay, mission analysis shall give the
  distribution of time from ignition to notification, and a verdict on REQ-SAFE-ER-2.
rationale: |
  The time depends on the constellation, which no test of the software can measure.
links:
- REQ-SAFE-ER-2: null
- ASM-3: null
reviewed: null
