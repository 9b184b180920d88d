reviewed: gB406A4HngmZMj8ZRHnlgJ6jSrTVM4HrEeyrFcMS1Aw=
header: Only independent imagery is evidence
level: 10
text: |
  The verifier shall leave out, and list, real frames of the scenes that the model was trained or tuned on,
  frames that the simulator touched, and frames whose labels cannot say whether they hold a fire.
rationale: |
  A model does better on scenes that it has seen, so they would overstate what it finds and how quiet it is.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
