header: The mask stays near the fire
level: 1
overshoot_px: 6
judged: true
text: |
  Every pixel of the detector's mask shall lie less than {overshoot_px} pixels outside the real fire.
rationale: |
  Positions are taken from the mask, so this bounds the detector's part of the position error. Geolocation
  has the rest.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", MLSR1.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
reviewed: vkKFrND12c8eJrc1cmxZ6w92RuKW7dqB2noX_zQi8yk=
