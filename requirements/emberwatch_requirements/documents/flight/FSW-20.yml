header: Only an Emberwatch model is run
level: 20
text: |
  A model file that is not ONNX, or whose metadata is missing or does not fit it, shall be refused in one
  line that names the file.
rationale: |
  A wrong threshold or receptive field gives a plausible mask that no evidence covers.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: -pSnMmW2XVEUErQIR2FJLQcPT5yKBCWox8txOMjTjsI=
