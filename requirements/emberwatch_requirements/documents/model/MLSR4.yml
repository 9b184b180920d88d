header: Performance holds across Table 1
level: 4
judged: true
text: |
  MLSR1, MLSR2 and MLSR3 shall hold across all the values of land type, fire size, fire intensity, cloud,
  time of day and season that the table puts in scope.
rationale: |
  A good average can hide conditions in which the detector is blind, and the satellite will meet all of
  these.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", MLSR4 and Table 1.
# low and high are a footprint in square metres for size, a share of the frame for clouds, a solar hour for time.
table:
- {factor: land, value: temperate-rainforest, label: Temperate rainforest, in_scope: true}
- {factor: land, value: agricultural, label: Agricultural, in_scope: true}
- {factor: land, value: urban, label: Urban, in_scope: true}
- {factor: land, value: industrial, label: Industrial, in_scope: true}
- {factor: land, value: grassland, label: Grassland, in_scope: true}
- {factor: land, value: desert, label: Desert, in_scope: false}
- {factor: land, value: sea, label: Sea, in_scope: false}
- {factor: size, value: small, label: Small, in_scope: false, low: 0, high: 900}
- {factor: size, value: small-medium, label: Small-medium, in_scope: true, low: 900, high: 3600}
- {factor: size, value: medium-large, label: Medium-large, in_scope: true, low: 3600, high: 8100}
- {factor: size, value: large, label: Large, in_scope: true, low: 8100}
- {factor: intensity, value: low, label: Low, in_scope: false}
- {factor: intensity, value: medium, label: Medium, in_scope: true}
- {factor: intensity, value: high, label: High, in_scope: true}
- {factor: clouds, value: none, label: None, in_scope: true, low: 0, high: 0}
- {factor: clouds, value: low, label: Low, in_scope: true, low: 0, high: 0.25}
- {factor: clouds, value: low-medium, label: Low-medium, in_scope: true, low: 0.25, high: 0.5}
- {factor: clouds, value: medium-high, label: Medium-high, in_scope: true, low: 0.5, high: 0.8}
- {factor: clouds, value: high, label: High, in_scope: true, low: 0.8, high: 1}
- {factor: time, value: early-morning, label: Early morning, in_scope: true, low: 7, high: 9}
- {factor: time, value: midday, label: Midday, in_scope: true, low: 12, high: 14}
- {factor: time, value: late-afternoon, label: Late afternoon, in_scope: true, low: 16, high: 18}
- {factor: time, value: night, label: Night, in_scope: false}
- {factor: season, value: winter, label: Winter, in_scope: true}
- {factor: season, value: spring, label: Spring, in_scope: true}
- {factor: season, value: summer, label: Summer, in_scope: true}
- {factor: season, value: autumn, label: Autumn, in_scope: true}
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: cGLQAfNGJlS85o-MGkAK6mhxwZGZQ3HDW1-RbfIHHHU=
