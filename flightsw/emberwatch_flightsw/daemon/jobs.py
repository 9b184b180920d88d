"""What the supervisor and the worker say to each other."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..link.packets import Encoded, ImageRequest, Report
from .settings import Frames


@dataclass(frozen=True)
class Start:
    """Answered by `Ready` or `Refused`."""

    device: str
    model: Path
    frames: Frames


@dataclass(frozen=True)
class Judge:
    """Answered by `Refused`, or by `Judged` and then `Pictured`, so that no alert waits for a picture."""

    path: Path
    frame_id: int
    arrived: datetime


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
class Crashed:
    """The worker is gone."""

    cause: str
