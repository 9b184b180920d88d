"""One image, in memory, on the Level-1 scale."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

import numpy as np

from .arrays import Counts
from .errors import FrameError
from .grid import Grid
from .sensor import OLI, REQUIRED_BANDS


@dataclass(frozen=True, eq=False)
class Frame:
    counts: Counts
    """Bands 1–7 or 2–7 as (band, row, column). A count of 0 is no data."""
    grid: Grid
    acquired: date | None = None
    """A datetime with a time zone, or a plain date where only the day is known."""
    sun_elevation_deg: float | None = None
    simulated: bool = False
    sensor: str = OLI

    def __post_init__(self) -> None:
        counts = self.counts
        if counts.dtype != np.uint16 or counts.ndim != 3 or len(counts) not in (6, 7) or not counts.size:
            raise FrameError(
                f"counts are {counts.dtype} of shape {counts.shape}; "
                "pass uint16 bands 1–7 or 2–7 as (band, row, column)"
            )
        object.__setattr__(self, "counts", np.ascontiguousarray(counts))

    @property
    def shape(self) -> tuple[int, int]:
        return self.counts.shape[1], self.counts.shape[2]

    @property
    def band_numbers(self) -> range:
        return range(8 - len(self.counts), 8)

    @property
    def bands(self) -> Counts:
        """Bands 2–7, which are all that the detector uses."""
        return self.counts[-len(REQUIRED_BANDS) :]


def iso_8601(moment: date | None) -> str | None:
    if isinstance(moment, datetime):
        return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
    return moment.isoformat() if moment else None
