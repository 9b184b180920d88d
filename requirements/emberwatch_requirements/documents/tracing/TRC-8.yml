header: Old evidence shows as stale
level: 8
text: |
  Test results for other code or another model, and a report for other code, another model or other
  requirements, shall show as stale and never as a pass.
rationale: |
  Evidence says nothing of a build that it was not gathered on.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
