header: The screen loses no visible fire
level: 9
text: |
  The screen shall pass every pixel that the Schroeder conditions can accept, and every saturated or folded
  pixel. It shall also pass a fire well below the conditions, and neither plain ground nor fill.
rationale: |
  The network never sees a pixel that the screen has dropped.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: ZK9JObHjnQ3sPQ05rDgwkxJTwf7QIl4BW3EN93F0Mg8=
