header: The plugin records each test once
level: 10
text: |
  The pytest plugin shall record the links and the outcome of each test and each parameter, the same with
  pytest-xdist as without. It shall do nothing in a project that has not turned it on.
rationale: |
  The matrix holds only what the plugin records.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
