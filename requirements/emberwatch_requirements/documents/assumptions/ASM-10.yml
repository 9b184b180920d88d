header: What high intensity means
level: 10
kind: assumption
high_intensity_factor: 10
text: |
  A fire is of high intensity when its flame area is at least {high_intensity_factor} times that which just
  meets the Schroeder conditions, of medium intensity when it meets them with less, and otherwise of low
  intensity.
rationale: |
  Table 1 says only that high is far above the conditions.
source: |
  Emberwatch's reading of what the ACTIONS guidance leaves open.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: DZ5m92w5jxDSxwblrqID-UyZZFT_cWCL41TQ7dQshkQ=
