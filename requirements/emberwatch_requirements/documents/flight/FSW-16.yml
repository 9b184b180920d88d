header: A marker is not an alert
level: 16
text: |
  A marker shall score no higher than the fire threshold, and lie more than 3 pixels from every pixel of the
  mask.
rationale: |
  Weak candidates can then be shown to an operator without adding to the false alarms.
links:
- REQ-SAFE-ER-4: null
reviewed: null
