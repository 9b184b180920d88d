header: The published algorithms are as published
level: 6
text: |
  The algorithms of Schroeder, Murphy, and Kumar and Roy shall accept and reject pixels on either side of
  each published limit, and never flag fill.
rationale: |
  Schroeder's says which fires must be found, and sets the false alarms of the service now in use.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: RbGvkQ-v7WhTmHUoJqOCFvNTF1Ug8tVkBL3o-QcNows=
