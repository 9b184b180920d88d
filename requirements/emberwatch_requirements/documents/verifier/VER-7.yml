header: The report does not depend on how it was run
level: 7
text: |
  The counts and verdicts shall be the same for any number of workers, on a process pool or a cluster, and
  after a kill or the loss of a worker.
rationale: |
  A case that is lost or counted twice changes a cell's rate with no sign of it.
links:
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: Vc6mk8PpbBrZlUCInUoGDcYgvCWAJwCbz08Lyluaq3s=
