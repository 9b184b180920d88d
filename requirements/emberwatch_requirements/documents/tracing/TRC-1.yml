header: Requirements load as written
level: 1
text: |
  The loader shall give each limit and each row of Table 1 as its file states it, with a byte-order mark or
  Windows line endings, or a share written in percent. It shall need no git repository, and shall change no
  file.
rationale: |
  Every verdict is judged against these values.
links:
- REQ-SAFE-ER-1: sx8nUORZuM-6IqEg5dekcaZ3iQQrkMt2iUtLhw2JfzU=
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
- MLSR4: knDhbPd9psmH8FdeGP_8jF46v687L8cp499vgm4L_Og=
reviewed: TqDmW-F3VJL4Z4w8LQMjto1HSqzRjX5KE1sj6tF0ctM=
