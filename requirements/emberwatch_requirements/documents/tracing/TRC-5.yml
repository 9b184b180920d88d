header: A gap in the trace fails the build
level: 5
text: |
  The build shall fail on a test with no link, an unknown ID, a requirement with no path to a safety
  requirement, or a leaf requirement with no evidence.
rationale: |
  Each is a part of the argument that is missing, and would otherwise go unseen.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
