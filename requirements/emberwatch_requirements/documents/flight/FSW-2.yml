header: A GeoTIFF is read the same however it was saved
level: 2
text: |
  A frame in one GeoTIFF shall give the same counts and tags in any band order, compression, layout, byte
  order or numeric type. Its nodata value or mask shall become fill, and its time shall be UTC.
rationale: |
  A swapped or misread band hides fires with no sign that anything is wrong.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: RLe0Zc0SW7J9CZQty2Q7i7Bx-Vz5Ei1H5lKzs5NJnyE=
