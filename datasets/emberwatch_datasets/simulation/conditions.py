"""One scene's operating conditions, and where they put the sun."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import asin, cos, degrees, pi, radians, sin

from numpy.random import Generator

from emberwatch_flightsw.detection.doubts import LOWEST_SUN_DEG

from .chance import pick
from .table import OUT_OF_SCOPE, Clouds, Land, Season, Time

# Central Oregon.
LATITUDE_DEG, LONGITUDE_DEG = 44.0, -121.0


CLOUD_SHARES = {
    Clouds.NONE: (0.0, 0.0),
    Clouds.LOW: (0.02, 0.24),
    Clouds.LOW_MEDIUM: (0.26, 0.49),
    Clouds.MEDIUM_HIGH: (0.51, 0.79),
    Clouds.HIGH: (0.81, 0.95),
}
SOLAR_HOURS = {
    Time.EARLY_MORNING: (7, 9),
    Time.MIDDAY: (12, 14),
    Time.LATE_AFTERNOON: (16, 18),
    Time.NIGHT: (22, 24),
}
_DAYS = {
    Season.WINTER: (-31, 59),
    Season.SPRING: (59, 151),
    Season.SUMMER: (151, 243),
    Season.AUTUMN: (243, 334),
}


@dataclass(frozen=True)
class Conditions:
    land: Land
    clouds: Clouds
    time: Time
    season: Season

    @classmethod
    def draw(cls, rng: Generator) -> "Conditions":
        """Any in-scope combination."""
        lands, times = (
            [v for v in Land if v not in OUT_OF_SCOPE],
            [v for v in Time if v not in OUT_OF_SCOPE],
        )
        return cls(pick(rng, lands), pick(rng, list(Clouds)), pick(rng, times), pick(rng, list(Season)))

    def draw_moment(self, rng: Generator) -> tuple[datetime, float]:
        """A time in UTC and the sun's elevation in degrees. By day, the sun is high enough to judge by."""
        latitude = radians(LATITUDE_DEG)
        while True:
            day, hour = int(rng.integers(*_DAYS[self.season])), rng.uniform(*SOLAR_HOURS[self.time])
            declination = radians(-23.44) * cos(2 * pi * (day + 10) / 365)
            height = sin(latitude) * sin(declination) - cos(latitude) * cos(declination) * cos(pi * hour / 12)
            if self.time is Time.NIGHT or degrees(asin(height)) >= LOWEST_SUN_DEG:
                since_new_year = timedelta(day, round((hour - LONGITUDE_DEG / 15) * 3600))
                return datetime(2026, 1, 1, tzinfo=UTC) + since_new_year, round(degrees(asin(height)), 2)
