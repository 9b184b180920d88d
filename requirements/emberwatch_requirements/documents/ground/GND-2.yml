header: Each alert is stored exactly once
level: 2
text: |
  The station shall store each alert exactly once, through kills at either end and a link that is cut,
  slowed or corrupted.
rationale: |
  A lost alert is a missed fire, and a repeated one hides others.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: NK4O8gmZKTMj1NnvIoeAjDjjMUiEOeIHfKDWjtpMkaI=
