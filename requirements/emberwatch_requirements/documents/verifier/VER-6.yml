header: Limits come from the requirement files
level: 6
text: |
  The verifier shall take each limit from its requirement file and the frames a month from the mission
  profile, so that editing one changes the verdict.
rationale: |
  A copy in the code could go on passing a limit that has been tightened.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-3: null
- MLSR1: null
- MLSR2: null
- MLSR3: null
- FRAME-1: null
- ASM-8: null
reviewed: null
