reviewed: PMgdaqDxAVYBIeknHb5JZgMXRiGR4J7hNh17vUm5-sA=
header: A store opens whole in every later release
level: 10
text: |
  The station's store shall carry a version, have one station at a time, and open whole in every later
  release. A damaged, foreign or newer one shall be refused and left as it is.
rationale: |
  Held alerts and undelivered messages live in the store, and an upgrade must not lose them.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
