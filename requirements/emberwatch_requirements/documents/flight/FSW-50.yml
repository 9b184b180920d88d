reviewed: oOIVv5DJKuWirsoZ5VcdYNSkgBfQoOxMyCFAJTDbkr0=
header: A reliable detection is automatic (AR1)
level: 50
text: |
  When a fire scores at or over the fire threshold, is certain, and reliability is not lost, its alert shall
  have the tier auto and no reason.
rationale: |
  A fire that waits for an operator is reported late.
source: |
  Abraham et al. 2021, "Adaptive Autonomy in Human-on-the-Loop Vision-Based Robotics Systems", rule AR1.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
