"""Times for labels come from the wall clock, and times for deadlines from one that cannot jump."""

import time

from emberwatch_flightsw.frame import iso_8601
from emberwatch_flightsw.link.packets import from_microseconds

MICROSECONDS = 10**6
_OFFSET_S = time.time() - time.monotonic()


def now_us() -> int:
    return time.time_ns() // 1000


def steady_s() -> float:
    """The wall clock as this process found it, run on evenly. So a deadline still holds after a restart."""
    return _OFFSET_S + time.monotonic()


def written(microseconds: int | None, source: str = "imager") -> str | None:
    """ISO 8601. A day whose hour is unknown is written as a date."""
    if microseconds is None:
        return None
    moment = from_microseconds(microseconds)
    return iso_8601(moment.date() if source == "day" else moment)
