"""Frames that were in hand when the power went.

One that takes the whole board down looks like a power cut. It is not blamed, but it goes behind the others.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from .inbox import Arrival

_NAME_BYTES = 256
_MOST = 15


class Suspects:
    """The file holds the earlier suspects, oldest first, and then the frame that is in hand now."""

    def __init__(self, file: Path, inbox: Path) -> None:
        self._descriptor, self._opened = os.open(file, os.O_RDWR | os.O_CREAT, 0o644), time.monotonic()
        noted = os.pread(self._descriptor, (_MOST + 1) * _NAME_BYTES, 0).split(b"\0")
        newest_first = dict.fromkeys(map(os.fsdecode, filter(None, reversed(noted))))
        self.names = [name for name in newest_first if os.path.lexists(inbox / name)][:_MOST][::-1]

    def close(self) -> None:
        os.close(self._descriptor)

    def note(self, arrival: Arrival) -> None:
        names = b"".join(os.fsencode(name) + b"\0" for name in (*self.names, arrival.path.name))
        with suppress(OSError):
            os.pwrite(self._descriptor, names.ljust((_MOST + 1) * _NAME_BYTES, b"\0"), 0)
            if arrival.monotonic_s < self._opened:  # a new frame does not wait for the disk
                os.fdatasync(self._descriptor)
