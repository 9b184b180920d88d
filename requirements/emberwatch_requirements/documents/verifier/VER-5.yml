header: A faulty detector fails
level: 5
text: |
  A detector that overshoots by 7 pixels shall fail MLSR1, one that drops one fire in ten MLSR2, one that
  fires on empty frames MLSR3, and one that is blind only in heavy winter cloud MLSR4, in a report that
  names those factors.
rationale: |
  A pass means something only from a verifier that has been seen to fail.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: ivC2xBlpJrjcuq3MNgunVqvaAUJ1KkI0vUmeYns60p0=
