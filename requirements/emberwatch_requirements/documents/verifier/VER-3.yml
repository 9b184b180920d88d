header: Detections are judged against geometry
level: 3
text: |
  Overshoot, position on the ellipsoid, fires found and false alarms shall be judged against the simulator's
  own geometry, as ASM-5 and ASM-7 define them, and never against a detector's output.
rationale: |
  Truth taken from a detector shares that detector's errors.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- ASM-5: miRy1_4o_lBuVeh8flpleNaJlLCos_I2o9oNfqseXy0=
- ASM-7: yGy2jNZcx1oQDGwlgMHYUQ6LqQBTfdPdISimtykTpsU=
reviewed: EMhy2qCSWiTi0BlUrqHvQla_qfzhkS1XWxubPxHqeMY=
