"""Tells whether another program is writing a file."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path


def being_written(file: Path) -> bool | None:
    """Linux refuses a read lease on a file that is open for writing.

    It tells only the file's owner, or a process with CAP_LEASE. For others, and elsewhere, this gives None.
    """
    if sys.platform == "linux" and os.path.isfile(file):  # noqa: PTH113, as it never raises
        import fcntl

        with suppress(OSError), file.open("rb") as stream:
            # A writer that came now would otherwise end this process with SIGIO.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            try:
                fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            except BlockingIOError:
                return True
            return False
    return None
