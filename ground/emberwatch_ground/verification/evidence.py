"""What running a case shows. It is kept in the journal, and so is plain data."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

Grade = Literal["real", "injected", "simulated"]
GRADES: tuple[Grade, ...] = ("real", "injected", "simulated")
"""The strongest first."""


class Tally(BaseModel):
    fires: int = 0
    missed: int = 0
    outlined: int = 0
    """Fires with a known outline and a mask to hold against it."""
    overshot: int = 0
    misplaced: int = 0
    worst_px: float = 0.0
    worst_m: float = 0.0

    @classmethod
    def of(cls, parts: Iterable["Tally"]) -> "Tally":
        parts = list(parts)
        return cls(
            fires=sum(part.fires for part in parts),
            missed=sum(part.missed for part in parts),
            outlined=sum(part.outlined for part in parts),
            overshot=sum(part.overshot for part in parts),
            misplaced=sum(part.misplaced for part in parts),
            worst_px=max((part.worst_px for part in parts), default=0.0),
            worst_m=max((part.worst_m for part in parts), default=0.0),
        )


class Exhibit(BaseModel):
    """A picture of something that went wrong."""

    kind: Literal["miss", "overshoot", "false alarm"]
    frame: str
    """Its name among the frames that a replay of the case writes."""
    row: int
    column: int
    detail: str
    png: str
    """In base 64."""


class Evidence(BaseModel):
    """Of one grade, from one case."""

    case: str
    grade: Grade
    scene: str
    source: str = ""
    device: str
    factors: dict[str, str] = {}
    """Land, clouds, time and season, where they are known."""
    measured: dict[str, float] = {}
    fires: dict[str, dict[str, Tally]] = {}
    """By size, then intensity. A real fire's size is "" and its intensity is "low" or ""."""
    clear_pixels: int = 0
    """Fire-free pixels that were judged."""
    false_alarms: int = 0
    strays: int = 0
    """Groups near no fire, in frames that have one."""
    exhibits: list[Exhibit] = []
