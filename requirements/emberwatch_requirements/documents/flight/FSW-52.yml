reviewed: JdvPCHpTD6FHVN-X2VXFmV6q8AvgTTeCLhmP69j09GU=
header: A weaker candidate is a marker (AR3)
level: 52
text: |
  When a candidate scores at or over the marker threshold and under the fire threshold, it shall be a marker,
  and no alert, whether or not reliability is lost.
rationale: |
  It may be a young fire, but is not worth a crew or an operator.
source: |
  Abraham et al. 2021, "Adaptive Autonomy in Human-on-the-Loop Vision-Based Robotics Systems", rule AR3.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
