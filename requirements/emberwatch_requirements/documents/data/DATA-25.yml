reviewed: ecB8ajX-9waSKKOdQz2q3Ks_LgsXZU2c_TrRi5BNlYU=
header: The soak is real and can miss
level: 25
text: |
  soak shall load a real daemon and station, check that every alert that it sends is stored, and exit with
  status 1 if a row misses its target.
rationale: |
  A leak or a slowdown shows only after thousands of frames.
links:
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
