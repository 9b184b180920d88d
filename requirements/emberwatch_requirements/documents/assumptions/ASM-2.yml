header: Frames are correctly georeferenced
level: 2
kind: assumption
text: |
  A frame's georeferencing puts each pixel where it really is on the ground.
rationale: |
  Errors of pointing and of the orbit are outside this software, and no evidence here measures them.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", operational scenarios.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
reviewed: -XQtNqA3t5LvNLaNUYsEpkuBOlem8InfwiS7leo7KKs=
