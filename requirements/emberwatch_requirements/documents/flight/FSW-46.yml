reviewed: _t-Wbah-rK2M8ZB4dRRr_ajOore8QGqGgk4gkIkgF98=
header: The outbox survives an upgrade
level: 46
text: |
  The daemon shall send what any earlier release left in its outbox. It shall refuse, and leave as it is, an
  outbox that is damaged or from a later release.
rationale: |
  Software is updated while alerts wait for a contact.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
