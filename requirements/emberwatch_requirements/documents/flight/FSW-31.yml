header: A bad model update is rolled back
level: 31
planned: true
text: |
  A model update shall be checked against its hash and a built-in test frame, and the previous model kept if
  either fails.
rationale: |
  A damaged upload would blind the satellite until the next contact.
links:
- MLSR2: Qi1M99LRNTDdA3pg8YlbRBZthybnGcxDo5Wd0hQOw38=
reviewed: WtD_uuYy0oHzjfRxd0rv58na43e3cHb8M-c4FZc8uu8=
