reviewed: l61MBG0CAH3xOUPXXs-xZxjI-An4XeyP5oz7iYkhnmc=
header: Coverage is reported for every frame
level: 54
text: |
  Each frame shall report how well training covers its conditions, and the detection rate to be expected.
  Where coverage is too low, reliability shall be lost and no rate given. Ordinary real frames shall be
  covered.
rationale: |
  The evidence for the model holds only in conditions like those that it was trained in.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
