reviewed: kdM65dK4iZ0B23FHYhoN6A1GAfxJjNXkpb8GFzsC920=
header: A bad frame is set aside, and a good one never
level: 38
text: |
  A frame that cannot be read, or that keeps crashing or hanging the detector, shall be set aside and its
  cause sent to the ground. A power cut or a full disk shall set no frame aside.
rationale: |
  One bad frame must not block those behind it, and a good one may hold the only view of a fire.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
