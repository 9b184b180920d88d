reviewed: zBkzmHSWzQ9QIXlVlVDVS0-vNCvMue9j46iisSiCttQ=
header: A second fire model checks the first
level: 18
text: |
  The simulator shall have a fire model that training never loads, whose blur, spectrum and noise differ from
  training's, and whose light lies on its true footprint.
rationale: |
  A network can learn one simulator's quirks by heart.
links:
- MLSR1: 315riaXsuszpV9JJ3UNNDqj2Vt6budjYapMNPD1ogLw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
