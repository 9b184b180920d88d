header: Which fires are visible
level: 7
kind: assumption
text: |
  A fire is visible when it meets the Schroeder conditions in the frame, so one under opaque cloud is not.
  Fires are counted, not pixels. A frame that gets "cannot tell" and no alert has missed its fire. A fire is
  found when a mask pixel on it or beside it belongs to an alert. Cloud is opaque when it lets through no
  more than a tenth of the light.
rationale: |
  REQ-SAFE-ER-3 follows from MLSR2 only with this meaning of "visible".
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: 3CaLCJyh6XEpuKndMLmxB_rkzt_J1plW5H-wuLrXggs=
