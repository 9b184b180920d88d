reviewed: BBh16UNxQ2YYqwbB3B_bajsuSopQw57W8CbLGNJ0j7E=
header: The monitor's checks can fail
level: 23
text: |
  evaluate shall report the routing curve, expected against measured detection rates, and each health model's
  catches and false events with whole and decimated telemetry. Each check shall fail for a monitor that misses
  its target, and have no evidence on too few cases.
rationale: |
  A check that cannot fail is no evidence.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
