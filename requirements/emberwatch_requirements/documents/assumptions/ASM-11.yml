header: A fire may be seen twice
level: 11
kind: assumption
text: |
  Consecutive frames overlap by about a quarter, so one fire can be in two. Verdicts count each frame alone,
  and take no credit for a second look.
rationale: |
  Two looks seconds apart share their cloud and light, and are not independent chances.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: Bo9BhubIsG8_9Xyu7ZmAQfN-SBzR49CormZspgBij9c=
