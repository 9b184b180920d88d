header: The daemon's resources are bounded
level: 30
text: |
  The daemon shall stay under 300 MB on the CPU over 10,000 frames. When space runs short it shall give up
  kept frames, then chips, then outlines, and never an alert.
rationale: |
  Nobody can free memory or disk in orbit.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: kcNN_UhIaPe3UwAaTx5lIAsKewXg1OODUDjknWmpqcE=
