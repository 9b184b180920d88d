reviewed: dQJviCHIABE1FXBay0syKGMY37kQ4YM_vFTEPT8l_yw=
header: The daemon can be supervised
level: 39
text: |
  The daemon shall tell systemd when it is ready and while it is alive, log in JSON, report its health, and
  stop cleanly on SIGTERM. A second daemon on its state or its inbox shall be refused.
rationale: |
  Nobody is there to notice a daemon that has stopped, and two would each take the other's frames.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
