reviewed: 6ynS3FO8ZcHWGW2hSXMVP6kWfqtY_Qvdcen1U5LWrJA=
header: The exit status tells a fail from a broken run
level: 11
text: |
  verify shall exit with status 1 only if a requirement fails. A wrong input, a missing extra or a scheduler
  that does not answer shall get one line with the cause, and status 2.
rationale: |
  A pipeline acts on the status, so a run that judged nothing must look like neither a pass nor a fail.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
