header: Requirements load as written
level: 1
text: |
  The loader shall give each limit and each row of Table 1 as its file states it, with a byte-order mark or
  Windows line endings, or a share written in percent. It shall need no git repository, and shall change no
  file.
rationale: |
  Every verdict is judged against these values.
links:
- REQ-SAFE-ER-1: null
- REQ-SAFE-ER-2: null
- REQ-SAFE-ER-3: null
- MLSR4: null
reviewed: null
