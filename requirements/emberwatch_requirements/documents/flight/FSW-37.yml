reviewed: HjDjZGvR9J6BOruqRsc8jmiryZOwBfYyVNXBVWjXs-U=
header: A frame is judged once it has arrived
level: 37
text: |
  A frame shall be judged, once, when it is renamed into the inbox, closed or linked there, and not before.
  The ground shall be told of anything else that stays in the inbox.
rationale: |
  Half a frame reads as a frame with no fire, and one judged twice doubles its alerts.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
