reviewed: LoDpOGwVB8GWhgXJqGsiV0C56rQM75UeY1AXGrGkdpk=
header: The link keeps to its rate
level: 42
text: |
  In any span of time, the daemon shall send no more than its set rate allows, plus 40 ms of that rate and
  one packet. Health packets shall not keep other packets from going down.
rationale: |
  What a radio cannot send waits in its buffer, ahead of the next alert.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
