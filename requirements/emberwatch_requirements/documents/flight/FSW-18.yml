header: CUDA gives the CPU's mask
level: 18
text: |
  On an NVIDIA GPU with the CUDA provider the mask shall equal the CPU's, and the scores shall agree to
  within 0.0001.
rationale: |
  Verdicts are reached on the CPU, and hold for a flight GPU only if it computes the same.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: J2-nhMU7fIL4vOCcyIzfGoZBB6z_LnO9JYVp2QVojmE=
