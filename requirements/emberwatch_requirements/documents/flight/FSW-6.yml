header: Cannot tell is never no fire
level: 6
text: |
  A frame that is dark, empty, from another sensor, at another pixel size or short of a working band shall
  get the status "cannot tell" with its cause, in every output. While bands 6 and 7 work, its fires shall
  still be reported, for review.
rationale: |
  An all-clear on a frame that could not be judged is a miss that nobody would look into.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: Y51en_z8-GUY5hqjm1rCKEwmp-JO843JEadwYEIRjHU=
