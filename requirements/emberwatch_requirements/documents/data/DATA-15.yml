reviewed: fzv90wGvpn4ua2NESC3bsoqBoCwFQm2IIVRFBMP6vHc=
header: evaluate counts false alarms on unseen scenes
level: 15
text: |
  evaluate shall count false alarms by scene, with exact intervals, over the test scenes and the train scenes
  that the model left out. The model's sum shall be checked against a third of Schroeder's, and against each
  other algorithm's.
rationale: |
  The test scenes alone hold too few look-alikes to rank the algorithms.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
