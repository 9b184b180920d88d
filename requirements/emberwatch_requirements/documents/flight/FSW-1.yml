header: Landsat products are read as delivered
level: 1
text: |
  A Landsat 8 or 9 product shall give the same Level-1 counts, time and sun elevation from its folder, its
  MTL file or its archive. Surface reflectance shall be put back on the Level-1 scale to within 2 counts,
  and two products in one folder shall never be mixed.
rationale: |
  The Schroeder conditions and the model are defined on Level-1 reflectance, so a wrong scale hides fires.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: 7X4gE36n_zCs0p7YUHlDtfLjTZ93Feeo624ZAOGNoGo=
