header: Roofs and radiation hits seldom fool the model
level: 28
text: |
  On simulated roofs and radiation hits, the model shall raise under a tenth as many alerts as the algorithm
  of Kumar and Roy.
rationale: |
  These are the small bright things that look like fire in bands 6 and 7.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: ari4zcqAXID3LVl75_3WGBVGB4Gvwjr6w_8td7rcJOg=
