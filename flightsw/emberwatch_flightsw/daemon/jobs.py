"""What the supervisor and the worker say to each other."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from stat import S_ISREG

from ..link.packets import Encoded, ImageRequest, Report
from .settings import Frames

Identity = tuple[int, int, int]
"""A file's inode, size and time of last writing."""


def identity_of(path: Path) -> Identity | None:
    """None unless it is a file."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return (facts.st_ino, facts.st_size, facts.st_mtime_ns) if S_ISREG(facts.st_mode) else None


@dataclass(frozen=True)
class Start:
    """Answered by `Ready` or `Refused`."""

    device: str
    model: Path
    frames: Frames
    scratch: Path
    """Where archives are unpacked."""
    memory: bytes
    """The monitor's, as of the last frame that was done."""


@dataclass(frozen=True)
class Judge:
    """Answered by `Refused`, `NoRoom`, or `Judged` and then `Pictured`, so no alert waits for a picture."""

    path: Path
    frame_id: int
    arrived: datetime
    identity: Identity | None = None
    """Of the file that `frame_id` stands for."""


@dataclass(frozen=True)
class Enlarge:
    """Answered by `Pictured` or `Refused`."""

    path: Path
    request: ImageRequest


@dataclass(frozen=True)
class Ready:
    device: str
    model_sha256: str


@dataclass(frozen=True)
class Judged:
    report: Report
    """Without its timing and backlog, which the supervisor knows."""
    alerts: list[Encoded]
    anomaly: str
    """In words, if this frame opens one."""
    memory: bytes


@dataclass(frozen=True)
class Pictured:
    outlines: list[Encoded]
    chips: list[Encoded]
    markers: list[Encoded]


@dataclass(frozen=True)
class Refused:
    """The input is at fault, and trying again will not help."""

    cause: str


@dataclass(frozen=True)
class NoRoom:
    """An archive could not be unpacked, which is the disk's fault and not the frame's."""


@dataclass(frozen=True)
class Crashed:
    """The worker is gone."""

    cause: str
