header: Missing data is never fire
level: 15
text: |
  Fill, dropped lines, zeros in cold ground and bands that end at different pixels shall be marked as no
  data and raise no alert, and a fire beside them shall still be found.
rationale: |
  Every scene has such an edge, where band ratios take the values of a fire.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: KrDWlbBF6aypmJYKeREwZd3Q9u9nuYflzVm-CRN9XFI=
