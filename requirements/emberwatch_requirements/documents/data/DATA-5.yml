header: Simulated scenes resemble real ones
level: 5
text: |
  The median band ratios of simulated fires and roofs shall lie within 0.01 of the quartiles of real ones,
  and the reflectance of synthetic ground within 0.065 of real ground's.
rationale: |
  A simulator easier than the world would pass a detector that fails in orbit.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: 9HKk8FiqQMIEzkMGh8TFBT0QqBpjGmejCAfSBfPk-Es=
