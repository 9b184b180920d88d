header: The results of detect say what was found
level: 21
text: |
  For each frame, detect shall write a mask on the frame's grid and GeoJSON with one feature for each fire,
  named after the input. The features' pixels and areas shall add up to the mask's, and each shall have its
  position, time and tier.
rationale: |
  These files are all that a user sees of a detection.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-3: null
reviewed: null
