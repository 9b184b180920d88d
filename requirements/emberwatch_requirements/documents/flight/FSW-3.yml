header: What cannot be read is refused
level: 3
text: |
  Input that is cut off, on an unknown scale, absurdly large, or without its bands or georeferencing shall
  be refused in one line that names the file and the cause. It shall never be read as a frame.
rationale: |
  A frame made from bad input can show a false all-clear or a false fire.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: pJK_gP2-iyXk7oIFz7qxpQuK9jhEzM5wkTbCPBpR3No=
