reviewed: v0N81Fzv1ITmRY1yOcvyJ9IBCC0Ak9J898SjGzaB33k=
header: Trust falls at once and returns slowly
level: 55
text: |
  Across frames, the state shall be confident, uncertain or no confidence. It shall fall in the frame that
  breaks a limit, and rise only after three frames in a row that are well inside the limits.
rationale: |
  A state that flickers at a limit would send the same fire to the services in one frame and to an operator in
  the next.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
