header: The mission sets the frames a month
level: 8
kind: assumption
text: |
  A mission profile gives the number of frames taken in a month, and all are taken to be fire-free. Only
  whole frames count as frames. On crops of real imagery, false alarms are counted by area, and those
  within one frame's extent count once. A frame that gets "cannot tell" is no evidence of quiet.
rationale: |
  MLSR3 has no denominator, and its limit is the only number that REQ-SAFE-ER-4 has.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: 4Z1y9RTc4QHhaH_OS6jua4KF8xG0LZFb5CzsWqBVzBQ=
