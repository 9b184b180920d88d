header: The demonstration shows every alert as simulated
level: 1
text: |
  The demonstration's page shall need no other file, and shall show the position of every alert, each of
  which shall be flagged as simulated.
rationale: |
  It is the one view of the whole path from frame to page, and its fires must never be taken for real ones.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: t4MJO557NHbXY3rI8l93NJOsy3UOL2HO_loZxQ88JSI=
