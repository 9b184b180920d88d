header: The daemon loses no frame
level: 29
text: |
  The daemon shall judge each frame that arrives, and count it done only when its report and alerts are
  durable. A power cut shall lose none, and an overrun or backlog shall be reported and drop none.
rationale: |
  Power on a small satellite fails without warning, and a fire may be imaged only once.
links:
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
reviewed: iEgeXTDaQuW6gUT37CGAolea43OP20Y6k3-M25Rx_ic=
