header: A file that is being written is waited for
level: 4
text: |
  The reader shall wait for a file or product that is still arriving, and shall report a writer that has
  stalled.
rationale: |
  The part not yet written would be read as fill, and its fires missed.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: uUV5yaliS3ey1Fb4YD0RrFWI_5F34Q5zZbuDluxeG4Y=
