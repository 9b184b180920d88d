reviewed: Y08pgVGwWwTdw09SzGLzwwGSXTfJwRUlNwCgr1bsORk=
header: The console shows each fire where it is
level: 14
text: |
  With no other host, the console shall show every incident that matches its filters, with its position,
  pictures, growth and messages, on a phone and in light or dark, with no serious finding from axe-core.
rationale: |
  The operator decides from what the page shows, and directs crews by its coordinates.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
