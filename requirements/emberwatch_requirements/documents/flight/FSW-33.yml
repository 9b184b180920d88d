header: The link is authenticated and acknowledged
level: 33
planned: true
text: |
  A forged or replayed packet shall have no effect, and an alert shall leave the outbox only when the
  station says that it has stored it.
rationale: |
  The link can lose a true alert or carry a false one.
links:
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
