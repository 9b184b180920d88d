reviewed: E9SAHq7vH1NXL1xlws-XfEFC5yl8-NzA6S7QxYiARII=
header: Bad traffic holds up no alert
level: 43
text: |
  Garbage, cut-off, oversized and forged packets, and clients that stall, shall be counted and dropped while
  good traffic goes on. No bytes shall crash a decoder.
rationale: |
  A noisy link or a stray client must not cost a contact.
links:
- REQ-SAFE-ER-2: qtPr8TQboOnkXm_MTZWQk6BqpcehB___fMD23FbElUY=
