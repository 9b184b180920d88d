header: A folded or saturated core is fire
level: 14
text: |
  Zeros in band 6 or 7 that touch hot pixels and do not join the fill shall be fire, however wide the patch.
  So shall a saturated core with a hot rim, whatever the nodata tag.
rationale: |
  The largest fires overflow the sensor, and their cores read as no data.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: cQ--USvxC_QnEwMe4m_LI4zCx1lMl7Fd8HiIWkEZV6A=
