header: Alerts go down first
level: 32
text: |
  An alert's first packet shall be at most 64 bytes and precede all outlines and chips, so that 100 waiting
  alerts are down in the first 10 s of a contact at 9,600 bit/s.
rationale: |
  Contacts are short, and the next can be hours away.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
reviewed: Otcm_JHREdapzzPI5dodd3jX--3TFvGSbrEcwv-SVKI=
