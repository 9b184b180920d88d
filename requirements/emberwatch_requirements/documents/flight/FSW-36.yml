reviewed: -isBpK55VFvc1l3ba7fxv-2lIZXR23ukctubb7eW_vI=
header: Look-alikes nearby raise the bar, within bounds
level: 36
text: |
  A score's odds shall be lowered by look-alikes within about 10 km, by a factor of at most 20, and raised by at
  most 1.5 where there are none. Other fires shall not lower them, and a plain fire in a city shall still be found.
rationale: |
  A city has hundreds of glinting roofs in a frame. One bar for all ground would either alarm on cities or miss
  faint fires in forests.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
