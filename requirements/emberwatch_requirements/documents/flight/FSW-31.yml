header: A bad model update is rolled back
level: 31
text: |
  A model update shall be checked against its hash and a built-in test frame, and the previous model kept if
  either fails.
rationale: |
  A damaged upload would blind the satellite until the next contact.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: oYSvBA8DBkgvV4u097lOS-ZZbFEAeCWw62Nksr-Cusg=
