header: Only a passed test is evidence
level: 6
text: |
  A test that is skipped, expected to fail or left out of the run shall be no evidence, and a partial run
  shall fail the build. A planned requirement shall show as open, and one that needs what is absent as not
  run; neither shall pass or fail the build.
rationale: |
  A requirement must never look met because its check did not happen.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
