"""`emberwatch run`: from the inbox to the outbox, and down the link.

The daemon is two processes. A worker reads and judges frames and stores nothing. Its supervisor holds the
state and the link, and never touches a pixel. So a frame that crashes the worker is seen to, while a power
cut, which ends both, blames no frame.
"""
