header: No alert waits on a person for long
level: 5
text: |
  An automatic alert shall be pushed to the services at once, and one held for review when its hold ends
  undecided. Retries shall survive a restart.
rationale: |
  An absent or busy operator must not be the reason that an alert is late.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
reviewed: fvmDTikWk5u3XOp956Ys4wq3j11NU86lTUMWP8GlphY=
