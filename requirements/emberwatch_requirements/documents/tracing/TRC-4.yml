header: An edit makes links suspect
level: 4
text: |
  Editing an item's text, limit, table or parents shall make its links suspect and fail the build, until
  trace --accept records a review. Accepting shall change only the stamps.
rationale: |
  Evidence and derived requirements that served the old wording may not serve the new.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
