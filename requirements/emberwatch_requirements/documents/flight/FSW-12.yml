header: Geolocation adds under a metre
level: 12
text: |
  An alert's position shall be on its fire, and within 1 m of where the file's georeferencing puts that
  pixel's centre, in any projection, rotation or pixel anchor, or from control points. Control points that
  disagree shall send the alert to review.
rationale: |
  The mask may use most of the allowed error, which leaves little for the step from pixels to the ground.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
reviewed: umfgr22RjpMN_R3d_Q7vaxMm0s8bZgyTZL-VowQJiWo=
