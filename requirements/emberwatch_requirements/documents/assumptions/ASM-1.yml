header: Frames are taken in daylight
level: 1
kind: assumption
lowest_sun_deg: 5
text: |
  The orbit is sun-synchronous, and frames are taken with the sun at least {lowest_sun_deg}° above the
  horizon. Each cell of Table 1 is sampled where and when that is so.
rationale: |
  Some cells are otherwise dark, such as an early winter morning in Oregon, and darkness is out of scope.
source: |
  ACTIONS demonstrator project, "2.2.1.2 Defining understanding requirements", operational scenarios. The
  angle is Emberwatch's own.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: zFzYGSNWLDL5Akevu_16klDbICXA-H4L4XYXs3_wCX4=
