header: WebGPU gives the CPU's mask
level: 17
text: |
  On the WebGPU provider the mask shall equal the CPU's, and the scores shall agree to within 0.0001.
rationale: |
  Verdicts are reached on the CPU, and hold for another device only if it computes the same.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: Xw9vO8xwDmD_nFjbGyYiuu6XVwswNg9IECBDFEj0Xt4=
