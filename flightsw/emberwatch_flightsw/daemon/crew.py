"""The supervisor's hold on the worker process."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Pipe
from time import monotonic

from .jobs import Crashed, Enlarge, Judge, Start

_ONE_HEAP = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(100 << 20)}
"""Each frame then takes the memory of the last, which lowers the peak and never waits for fresh pages."""


class Worker:
    def __init__(self, while_waiting: Callable[[], None]) -> None:
        """`while_waiting` is called several times a second, and may raise to stop the wait."""
        self._while_waiting = while_waiting
        self._pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(theirs.fileno())]
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, env=_ONE_HEAP | os.environ, pass_fds=[theirs.fileno()]
            )
        self.pid = self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, job: Start | Judge | Enlarge, hung_s: float) -> object:
        with suppress(ConnectionError):
            self._pipe.send(job)
        return self.answer(hung_s)

    def answer(self, hung_s: float) -> object:
        """`Crashed` if the worker dies or hangs."""
        deadline = monotonic() + hung_s
        while not self._pipe.poll(min(0.2, hung_s)):
            self._while_waiting()
            if monotonic() > deadline:
                self.stop()
                return Crashed(f"no answer in {hung_s:g} s")
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            status = self._process.returncode or 0
            answer = Crashed(
                f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit {status}"
            )
        if isinstance(answer, Crashed):
            self.stop()
        return answer

    def stop(self) -> None:
        """It stores nothing, so it is simply killed."""
        self._process.kill()
        self._process.wait()
        self._pipe.close()
