header: A bad model update is rolled back
level: 31
planned: true
text: |
  A model update shall be checked against its hash and a built-in test frame, and the previous model kept if
  either fails.
rationale: |
  A damaged upload would blind the satellite until the next contact.
links:
- MLSR2: null
reviewed: null
