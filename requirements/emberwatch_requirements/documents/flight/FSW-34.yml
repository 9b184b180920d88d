header: Doubtful detections go to a person
level: 34
text: |
  A monitor shall route at least 80% of false alarms to review with a reason, keep at least 95% of true
  in-scope fires automatic, and never remove an alert.
rationale: |
  An operator can stop a false alarm, but only if few enough are sent to them.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: vAZFQUDcc35C0VM1pp8HciQGB34mszR5GbuLCM-50hs=
