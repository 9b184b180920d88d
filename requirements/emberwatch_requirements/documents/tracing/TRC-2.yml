header: A wrong requirement file is refused
level: 2
text: |
  A requirement file with a missing, repeated, misspelt or impossible field, or a link to nothing, shall be
  refused in one line with the file, the field and the cause.
rationale: |
  A misread limit or a dropped row gives a verdict on a requirement that nobody wrote.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- MLSR4: null
reviewed: null
