reviewed: F9KDdxjGtb8XAmMGWbM0FdZv5pJZQguKsu8e0V3V_5E=
header: The screen passes faint specks
level: 60
text: |
  The screen shall pass the warmest pixel of a speck whose band 7 stands out from the ground close by, even
  where it is still under band 6. It shall pass neither a field's edge nor a dark spot.
rationale: |
  On dry ground, a fire of a third of the area that meets the Schroeder conditions leaves band 7 under band 6.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
