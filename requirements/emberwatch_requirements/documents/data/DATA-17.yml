reviewed: OQmBzFEW0EKChQkVxcS9YbY7aHyThCUvu8gfC-pgKgc=
header: Training leaves whole scenes out
level: 17
text: |
  train shall leave out every frame of the scenes that it is given, or else of the one that fools the
  published algorithms most. It shall refuse an unknown name, and a choice that leaves no background.
rationale: |
  Frames of one scene share their roofs and light, so one says little about a model trained on another.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
