header: The speed rows are fair and can miss
level: 13
text: |
  bench shall time a peer of the published size over the whole frame, and a frame in which every pixel
  passes the screen. It shall report each row, and exit with status 1 if one misses its target.
rationale: |
  The budget must hold for the worst frame, and a slowdown should show long before the budget is spent.
links:
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
reviewed: IH4YQZieaPSlq_iXhlhu-OR-9NCkaFRqoVLhtRtv1JI=
