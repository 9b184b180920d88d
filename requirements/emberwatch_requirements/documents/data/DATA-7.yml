header: Schroeder's algorithm matches the corpus
level: 7
text: |
  On the reference corpus, Schroeder's algorithm shall flag the roofs that the corpus records it as
  flagging.
rationale: |
  This checks the baseline for false alarms against a result made without this code.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 0upJWuh8jgupegXxiqIYbZPoelPPoUGYKuUAa_gJdR4=
