reviewed: NG1IA6Z50j6oBhL4adGnrJUZ6bjAnmy2zvj6BvwMFXE=
header: A known hot place hides no fire
level: 12
text: |
  An alert wholly inside a known hot place shall be shown, and sent only if confirmed. One that outgrows the
  place shall be a new incident.
rationale: |
  A flare must not call out a crew on every pass, nor mask a fire that spreads from it.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
