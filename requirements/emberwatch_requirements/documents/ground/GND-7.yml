header: Silence is not safety
level: 7
text: |
  The console shall show where the satellites could not tell, and raise an alarm for a satellite that has
  gone quiet.
rationale: |
  An empty map must not be read as no fire.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: WEU8sdmpK_e2PHEQZk9wZ9B09fcr2aHzIx4Atzft_Iw=
