header: One failure loses no other result
level: 23
text: |
  A bad frame shall not stop the others, two inputs of one name shall not overwrite each other, and a full
  disk shall leave earlier results whole.
rationale: |
  A fire whose result is lost or overwritten is a missed fire.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: h3iy_SQ6tZIjYycgR2ZcE6fSpR3IoS6hDXnPRPkrXGI=
