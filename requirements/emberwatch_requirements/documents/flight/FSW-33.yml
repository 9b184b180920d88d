header: The link is authenticated and acknowledged
level: 33
text: |
  A forged or replayed packet shall have no effect, and an alert shall leave the outbox only when the
  station says that it has stored it.
rationale: |
  The link can lose a true alert or carry a false one.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- REQ-SAFE-ER-4: 2LKKQIXwfHsMi_8zxgA4WfeBG86669nG-6hTfIOLP-Q=
reviewed: hqbZaDaIwOfzErWlsZv9E5f3v8KsaIOaUhYbyq4eetQ=
