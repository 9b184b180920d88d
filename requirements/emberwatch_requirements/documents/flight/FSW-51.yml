reviewed: 7w18hSWT7CoZWIGLaY9WN1SYkD30FKiHwXEyjYkgIbs=
header: An unreliable detection goes to review (AR2)
level: 51
text: |
  When a fire scores at or over the fire threshold, and it is not certain or reliability is lost, its alert
  shall have the tier review and its reasons in plain words. The mask and the alerts shall be otherwise
  unchanged.
rationale: |
  An operator can stop a false alarm, and must know why they are asked.
source: |
  Abraham et al. 2021, "Adaptive Autonomy in Human-on-the-Loop Vision-Based Robotics Systems", rule AR2.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
