header: The matrix reads both ways, in four formats
level: 9
text: |
  The matrix shall lead from each hazard to its tests and from each test to its hazards, as searchable HTML,
  JSON, CSV and ReqIF that the reqif package reads back. Users' text shall stay text, and the files shall be
  whole or absent.
rationale: |
  Assessors check coverage from the top and the purpose of a test from the bottom, in their own tools.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 1Q7O42FAGNDtkUwlnWCPv-0_hpLLJJC26QqoTq4urZo=
