"""Frames in the order of their arrival, which is when they are renamed into the folder or closed."""

import fcntl
import hashlib
import math
import os
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from inotify_simple import INotify, flags

from ..errors import EmberwatchError
from ..leases import being_written
from .jobs import Identity, identity_of

SUFFIXES = (".tif", ".tiff", ".tar", ".tar.gz", ".tgz")
MOST_QUEUED = 10_000
"""Any more wait in the folder, and are queued as room is made."""
_SCAN_S = 1.0
_QUIET_S = 10.0
_STRAY_S = 60.0


@dataclass(frozen=True)
class Arrival:
    path: Path
    monotonic_s: float
    identity: Identity

    @property
    def waited_s(self) -> float:
        return time.monotonic() - self.monotonic_s

    @property
    def moment(self) -> datetime:
        return datetime.now(UTC) - timedelta(seconds=self.waited_s)

    def is_at(self, path: Path) -> bool:
        return identity_of(path) == self.identity

    def frame_id(self, salt: bytes) -> int:
        """The same after a restart, so that the station knows a frame that a power cut had judged twice."""
        size = self.identity[1]
        digest = hashlib.blake2b(
            os.fsencode(f"{self.path.name} {self.identity[1:]}"), digest_size=8, key=salt
        )
        # With a stuck clock, frames can share a name, a size and a time.
        with suppress(OSError), self.path.open("rb", buffering=0) as stream:
            for eighth in range(9):
                digest.update(os.pread(stream.fileno(), 2048, max(size - 2048, 0) * eighth // 8))
        return int.from_bytes(digest.digest(), signed=True)


class Inbox:
    """`watch()` runs in a thread of its own, so that a frame is timed from its arrival even in a backlog."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
            raise EmberwatchError(f"{folder}: done frames cannot be moved out of it; give write permission")
        self.folder = folder
        self.strays: list[str] = []
        """Some of what has lain there for a minute and is not named as a frame, or is not closed."""
        self._descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._descriptor)
            raise EmberwatchError(
                f"another daemon is using {folder}; stop it, or give another --inbox"
            ) from None
        self._notices = INotify()
        self._notices.add_watch(folder, flags.CLOSE_WRITE | flags.MOVED_TO)
        self._queue: dict[str, float] = {}
        self._taken = ""
        self._passed_over: dict[Identity, float] = {}
        self._changed = threading.Condition()
        self.scan()

    def close(self) -> None:
        self._notices.close()
        os.close(self._descriptor)

    def __len__(self) -> int:
        return len(self._queue)

    def watch(self, stop: threading.Event) -> None:
        scanned = time.monotonic()
        while not stop.is_set():
            for notice in self._notices.read(timeout=200):
                if _is_frame(notice.name) and not notice.mask & flags.ISDIR:
                    self._add(notice.name, time.monotonic())
            if time.monotonic() - scanned > _SCAN_S:
                self.scan()
                scanned = time.monotonic()

    def scan(self, stray_s: float = _STRAY_S) -> int:
        """Queues what no notice told of: frames from before the start, links, and any past the queue's limit.

        Returns how many frames there are, whole or not.
        """
        found: list[tuple[float, str]] = []
        strays: deque[str] = deque(maxlen=5)
        frames = 0
        with os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name in self._queue or entry.name == self._taken:
                    frames += 1
                    continue
                with suppress(FileNotFoundError):
                    age_s, path = time.time() - entry.stat(follow_symlinks=False).st_ctime, Path(entry.path)
                    if not (_is_frame(entry.name) and (identity := identity_of(path))):
                        if abs(age_s) >= stray_s and entry.name[0] != ".":
                            strays.append(entry.name)
                    elif not self._is_passed_over(identity):
                        frames += 1
                        if len(found) + len(self._queue) < MOST_QUEUED:
                            writing = being_written(path)
                            if writing is False or (writing is None and abs(age_s) > _QUIET_S):
                                found.append((time.monotonic() - max(age_s, 0), entry.name))
                            elif abs(age_s) >= _STRAY_S:
                                strays.append(entry.name)
        for arrived, name in sorted(found):
            self._add(name, arrived)
        self.strays = sorted(strays)
        return frames

    def take(self, timeout_s: float) -> Arrival | None:
        with self._changed:
            self._taken = ""
            if not self._changed.wait_for(lambda: self._queue, timeout_s):
                return None
            self._taken = next(iter(self._queue))
            path, arrived = self.folder / self._taken, self._queue.pop(self._taken)
        if being_written(path):
            time.sleep(0.002)  # the notice of a close comes just before the writer lets go
            if being_written(path):
                return None
        identity = identity_of(path)
        return Arrival(path, arrived, identity) if identity and not self._is_passed_over(identity) else None

    def put_last(self, name: str, arrived: float | None = None) -> None:
        with self._changed:
            if (arrived := self._queue.pop(name, arrived)) is not None:
                self._queue[name] = arrived

    def pass_over(self, arrival: Arrival, for_s: float = math.inf) -> None:
        """For a frame that must stay in the folder, and would otherwise be taken again at once."""
        self._passed_over[arrival.identity] = time.monotonic() + for_s
        if len(self._passed_over) > MOST_QUEUED:
            del self._passed_over[next(iter(self._passed_over))]

    def _is_passed_over(self, identity: Identity) -> bool:
        return time.monotonic() < self._passed_over.get(identity, 0)

    def _add(self, name: str, arrived: float) -> None:
        with self._changed:
            if len(self._queue) < MOST_QUEUED:
                self._queue.setdefault(name, arrived)
                self._changed.notify()


def _is_frame(name: str) -> bool:
    """A name like `frame.tif.part` is its writer's still, which means to rename it."""
    return name.lower().endswith(SUFFIXES) and not name.startswith(".")
