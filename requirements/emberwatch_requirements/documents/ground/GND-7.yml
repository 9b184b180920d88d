header: Silence is not safety
level: 7
planned: true
text: |
  The console shall show where the satellites could not tell, and raise an alarm for a satellite that has
  gone quiet.
rationale: |
  An empty map must not be read as no fire.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: 6j4T5ZgJuKKTUSzQjybgrNOIw5dqrz-az5h2PYv7dQ0=
