header: The matrix reads both ways, in four formats
level: 9
text: |
  The matrix shall lead from each hazard to its tests and from each test to its hazards, as searchable HTML,
  JSON, CSV and ReqIF that the reqif package reads back. Users' text shall stay text, and the files shall be
  whole or absent.
rationale: |
  Assessors check coverage from the top and the purpose of a test from the bottom, in their own tools.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
