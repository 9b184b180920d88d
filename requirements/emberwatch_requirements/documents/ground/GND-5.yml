header: No alert waits on a person for long
level: 5
planned: true
text: |
  An automatic alert shall be pushed to the services at once, and one held for review when its hold ends
  undecided. Retries shall survive a restart.
rationale: |
  An absent or busy operator must not be the reason that an alert is late.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
reviewed: 1XwEqrRmNFZM-KzRyR1p0ymKklUxeLc_QeWkHW5wd2E=
