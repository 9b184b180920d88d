header: The screen loses no visible fire
level: 9
text: |
  The screen shall pass every pixel that the Schroeder conditions can accept, and every saturated or folded
  pixel. It shall also pass a fire well below the conditions, and neither plain ground nor fill.
rationale: |
  The network never sees a pixel that the screen has dropped.
links:
- MLSR2: null
reviewed: null
