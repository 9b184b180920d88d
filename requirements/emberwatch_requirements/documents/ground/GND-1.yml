header: The demonstration shows every alert as simulated
level: 1
text: |
  The demonstration's page shall need no other file, and shall show the position of every alert, each of
  which shall be flagged as simulated.
rationale: |
  It is the one view of the whole path from frame to page, and its fires must never be taken for real ones.
links:
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
