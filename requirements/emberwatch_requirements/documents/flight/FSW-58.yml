reviewed: XbuvMLIKcMKqGnH5EXI0F18fWjH0WjWINEooxh3vlGk=
header: One file is a whole model
level: 58
text: |
  The monitor's models shall travel in the network's file. A file without them shall still detect and route
  fires, and one in which they are damaged shall be refused.
rationale: |
  A network that flew with another's coverage model would be trusted where it should not be.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
