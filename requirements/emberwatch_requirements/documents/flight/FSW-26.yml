header: The model's dropout can be sampled
level: 26
text: |
  The shipped model shall be valid ONNX at opset 17, and take dropout masks whose samples vary about its
  plain score.
rationale: |
  Their spread is what tells a doubtful detection from a sure one before a crew is sent.
links:
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: 2DDIs_IOhR_Hu3Rrfa1ttkcJuXwbvbHMBIoUn3IIjSw=
