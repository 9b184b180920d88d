header: A dead infrared band raises no alert
level: 7
text: |
  A frame whose band 6 or band 7 is zero, stuck, saturated or only noise shall raise no alert, and the band
  shall be named.
rationale: |
  Such a band makes every pixel look hot, in every frame until it is repaired.
links:
- MLSR3: paPFmvwuetbiUixNBYSABR_pM-pX1IE_rt4i1y9RN_Q=
reviewed: hAfNSE3Ts8OR-OQrgliqLQDzb_BG8SZ_k2MKXXWpsl8=
