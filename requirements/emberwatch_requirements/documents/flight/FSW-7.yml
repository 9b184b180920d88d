header: A dead infrared band raises no alert
level: 7
text: |
  A frame whose band 6 or band 7 is zero, stuck, saturated or only noise shall raise no alert, and the band
  shall be named.
rationale: |
  Such a band makes every pixel look hot, in every frame until it is repaired.
links:
- MLSR3: null
reviewed: null
