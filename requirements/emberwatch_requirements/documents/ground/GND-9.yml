reviewed: AHoimkfZcLnNgdm7pqvT-K-hcB_gHfQKz9jLwAZ8PtQ=
header: Each service gets the fires in its area
level: 9
text: |
  A webhook or feed shall get every message of an incident that touches its area of interest, and none of
  any other. An area or setting that is wrong or ambiguous shall be refused at the start.
rationale: |
  A fire sent to the wrong service is missed by one and a false alarm to another.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
