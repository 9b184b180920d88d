"""A folder of frames within a set size, which gives up its oldest first."""

import errno
import os
import re
import shutil
from collections import deque
from contextlib import suppress
from pathlib import Path

from .inbox import Arrival

_NAME = re.compile(r"(\d{10})-[0-9a-f]{16}-.*(?<!\.txt)", re.DOTALL)
_LEAST_BYTES = 50_000  # charged for each file, which bounds their number too


class Shelf:
    """Order is by a serial number in the name, since the clock can jump."""

    def __init__(self, folder: Path, most_bytes: float) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self._most_bytes = folder, most_bytes
        names = sorted(filter(_NAME.fullmatch, (path.name for path in folder.iterdir())))
        self._kept = deque((name, max((folder / name).lstat().st_size, _LEAST_BYTES)) for name in names)
        self._bytes = sum(size for _, size in self._kept)
        self._serial = int(names[-1][:10]) if names else 0
        self._make_room(0)

    def keep(self, arrival: Arrival, frame_id: int, cause: str = "") -> None:
        """Takes the frame out of the inbox, whether or not there is room for it here."""
        source, size = arrival.path, max(arrival.identity[1], _LEAST_BYTES)
        if not arrival.is_at(source):
            return  # a new frame has taken its name
        if size > self._most_bytes:
            source.unlink()
            return
        self._make_room(size)
        self._serial += 1
        tail = os.fsencode(source.name)[-200:].decode(errors="ignore")
        target = self._folder / f"{self._serial:010}-{_hex(frame_id)}-{tail}"
        try:
            source.rename(target)
        except OSError as error:
            copied = error.errno == errno.EXDEV and _copy(source, target)
            if arrival.is_at(source):
                source.unlink()
            if not copied:
                return
        else:
            if not target.is_symlink() and not arrival.is_at(target):  # it was replaced in that very instant
                target.rename(source.with_name(f"{self._serial}-{tail}"))
                return
        self._kept.append((target.name, size))
        self._bytes += size
        if cause:
            with suppress(OSError):
                _cause_file(target).write_text(cause + "\n", "utf-8", "replace")

    def find(self, frame_id: int) -> Path | None:
        wanted = _hex(frame_id)
        # The newest, since a power cut can leave half a copy.
        return next((self._folder / name for name, _ in reversed(self._kept) if name[11:27] == wanted), None)

    def give_up_oldest(self) -> bool:
        """False if there was none."""
        if not self._kept:
            return False
        name, size = self._kept.popleft()
        self._bytes -= size
        for path in (_cause_file(self._folder / name), self._folder / name):
            with suppress(OSError):
                path.unlink()
        return True

    def _make_room(self, size: int) -> None:
        while self._bytes + size > self._most_bytes and self.give_up_oldest():
            pass


def _hex(frame_id: int) -> str:
    return frame_id.to_bytes(8, signed=True).hex()


def _cause_file(frame: Path) -> Path:
    return frame.with_name(f"{frame.name}.txt")


def _copy(source: Path, target: Path) -> bool:
    try:
        shutil.copyfile(source, target)
    except OSError:
        target.unlink(missing_ok=True)
        return False
    return True
