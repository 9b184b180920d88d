reviewed: iZLVdY4ipUHb6_9evZ3IN-Mf7hwfV2lhsjvxU0dv3x4=
header: Uncertainty is sampled, seeded and bounded
level: 53
text: |
  A fire shall be certain when the mean of 10 seeded samples of dropout and sensor noise, less three standard
  deviations, clears the threshold. Only the weakest fires of a frame, up to a set number, shall be sampled.
  The rest shall be judged on their score, and counted in the frame's report.
rationale: |
  A network can give a high score to what it does not know. A frame must always get the same answer, within
  its budget.
source: |
  "Certifying Emergency Landing for Safe Urban UAV", equation 2.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
