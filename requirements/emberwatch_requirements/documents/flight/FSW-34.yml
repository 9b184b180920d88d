header: Doubtful detections go to a person
level: 34
planned: true
text: |
  A monitor shall route at least 80% of false alarms to review with a reason, keep at least 95% of true
  in-scope fires automatic, and never remove an alert.
rationale: |
  An operator can stop a false alarm, but only if few enough are sent to them.
links:
- REQ-SAFE-ER-3: null
- REQ-SAFE-ER-4: null
reviewed: null
