reviewed: 1D8L5JsL6GE4SZcoZfq3kZN9xsipsGrgngW00IooP3I=
header: A clock that jumps loses nothing
level: 45
text: |
  A jump of the clock at either end, in either direction, during a run or between runs, shall lose no alert
  and stop no frame.
rationale: |
  A small board often starts in 1970, and is set when it next has a fix.
links:
- REQ-SAFE-ER-3: cKqKNyvpnxtkVUQ5OYWfRUjp7emQQ2zFrhhX1k15Liw=
