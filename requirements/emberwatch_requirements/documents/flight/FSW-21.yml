header: The results of detect say what was found
level: 21
text: |
  For each frame, detect shall write a mask on the frame's grid and GeoJSON with one feature for each fire,
  named after the input. The features' pixels and areas shall add up to the mask's, and each shall have its
  position, time and tier. Its summary shall count the frames by status, and no picture from an earlier call
  shall outlive the alerts that it shows.
rationale: |
  These files are all that a user sees of a detection.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: a1BSVFWV88VhNCYyOpkcv8sQkSpy17D0H5lz8FVh0DI=
