reviewed: DRAklZeSeUh4WXDNafpR_fQ8r58hqxmx_DYKtjyue6k=
header: evaluate measures the smallest fire found
level: 14
text: |
  evaluate shall report each algorithm's detection against flame area and temperature, and the area that it
  finds half the time, with an interval. At 950 K, the model's shall be checked against a third of
  Schroeder's, under both fire models.
rationale: |
  A fire that is found at a third of the size is found sooner.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
