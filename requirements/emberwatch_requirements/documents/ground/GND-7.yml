header: Silence is not safety
level: 7
planned: true
text: |
  The console shall show where the satellites could not tell, and raise an alarm for a satellite that has
  gone quiet.
rationale: |
  An empty map must not be read as no fire.
links:
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
reviewed: null
