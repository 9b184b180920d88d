header: Fire-free frames raise no alert
level: 3
false_frames_per_month: 52
judged: true
text: |
  The detector shall report a fire in no more than {false_frames_per_month} fire-free frames a month.
rationale: |
  The limit stands for the performance of FIRMS, the service now in use.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", MLSR3.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 5MYPkXFRTFt8LvC0A4UVTmuL5GyETt7g1CFxtlF7dDw=
