header: Flight's settings equal the requirements
level: 25
text: |
  The frame budget and the lowest sun elevation in the flight software shall equal those of FRAME-1 and
  ASM-1.
rationale: |
  Flight code cannot read the requirement files, so its copies could drift from what is verified.
links:
- FRAME-1: H5GDRI0XcdcjqCjgXbtyzuUw20KmyIkgdCz6NN3_tSw=
- ASM-1: ImqXUNfcU0yEafqUVhBKZaqgX_oLzbvD9zrHPZh-VpI=
reviewed: 0iH_duzg17V6BgbyBhkZLdT7GZZMHiY-Q4Kv5ChgyAc=
