header: A wrong requirement file is refused
level: 2
text: |
  A requirement file with a missing, repeated, misspelt or impossible field, or a link to nothing, shall be
  refused in one line with the file, the field and the cause.
rationale: |
  A misread limit or a dropped row gives a verdict on a requirement that nobody wrote.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: lacWezjg_bnbHvLZjt9AnloSYdjfmYQbBDNWtmxAEUo=
