header: trace takes the latest evidence, and says which
level: 11
text: |
  trace shall take the last pytest run, or run the tests if there is none, and the verification report that
  is named or else nearest and newest. It shall print which it took, and refuse one that it cannot read.
rationale: |
  A matrix built on the wrong report misleads even when every hash in it is right.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
