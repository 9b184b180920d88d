header: Flight's settings equal the requirements
level: 25
text: |
  The frame budget and the lowest sun elevation in the flight software shall equal those of FRAME-1 and
  ASM-1.
rationale: |
  Flight code cannot read the requirement files, so its copies could drift from what is verified.
links:
- FRAME-1: null
- ASM-1: null
reviewed: null
