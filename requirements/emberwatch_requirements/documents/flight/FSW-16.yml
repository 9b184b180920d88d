header: A marker is not an alert
level: 16
text: |
  A marker shall score no higher than the fire threshold, and lie more than 3 pixels from every pixel of the
  mask.
rationale: |
  Weak candidates can then be shown to an operator without adding to the false alarms.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: a5FiNnEsO1N_1apnaXJ3iARlRHN6MzJMQO10Y0JceNU=
