header: Scenes are made in the conditions asked for
level: 3
text: |
  For every land type, time and season, a synthetic scene shall have the cloud cover and daylight of its bin
  in Table 1, at any size up to a whole frame.
rationale: |
  A cell is covered only if its scenes really lie in it.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: 4DRGU9eBzihZDa4H0FScqhPKDZfHkUykrDB8FpoEeX4=
