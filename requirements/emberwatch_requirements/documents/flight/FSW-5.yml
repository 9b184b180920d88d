header: Real downloads are read rightly
level: 5
text: |
  Each real product and MTL file in the reference corpus shall give the counts, scale, grid and sensor that
  its metadata states, or a refusal that names its sensor.
rationale: |
  Files made for tests share their author's reading of the format, and real ones do not.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: bu5AUcYhMbcV1dE5u9buIYnXXUERvsZBxoytxKnon3g=
