header: A usable frame is not doubted
level: 8
text: |
  A frame with no band 1, a low sun, open sea, no texture, or as little as one pixel or one corner of data
  shall be judged.
rationale: |
  Needless doubt withholds the all-clear and holds true alerts for review.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: ptv6SiMIBT0jAax81kZDwuBThjHIS5YmQ4Fx5QDM6E0=
