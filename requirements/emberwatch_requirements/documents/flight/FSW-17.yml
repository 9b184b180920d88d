header: WebGPU gives the CPU's mask
level: 17
text: |
  On the WebGPU provider the mask shall equal the CPU's, and the scores shall agree to within 0.0001.
rationale: |
  Verdicts are reached on the CPU, and hold for another device only if it computes the same.
links:
- MLSR1: null
- MLSR2: null
- MLSR3: null
reviewed: null
