header: One failure loses no other result
level: 23
text: |
  A bad frame shall not stop the others, two inputs of one name shall not overwrite each other, and a full
  disk shall leave earlier results whole.
rationale: |
  A fire whose result is lost or overwritten is a missed fire.
links:
- REQ-SAFE-ER-3: null
reviewed: null
