reviewed: wkI-C6_D_KTgvyXcrUfyv6RwEZuvT_Ys346rQFPgSJE=
header: Settings and the key are checked at start
level: 48
text: |
  The daemon shall refuse to start, naming the cause, on a setting that is unknown or out of range, and on a
  link without a valid key. Its manual shall give its true defaults.
rationale: |
  A misspelt setting would otherwise show only in orbit.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
