"""Measures a simulated scene's factors, so that no result rests on what the simulator was only asked for."""

from dataclasses import asdict
from datetime import datetime, timedelta

import numpy as np

from emberwatch_datasets.simulation.canvas import Canvas
from emberwatch_datasets.simulation.conditions import CLOUD_SHARES, LONGITUDE_DEG, SOLAR_HOURS, Conditions
from emberwatch_datasets.simulation.table import Clouds, Season, Time
from emberwatch_flightsw import EmberwatchError
from emberwatch_flightsw.detection.doubts import LOWEST_SUN_DEG
from emberwatch_requirements import Factor

from .plan import Table

_RANGE_MARGIN = 0.05
_OPEN_BELOW = {("clouds", "low"), ("clouds", "high")}
CLOUDY = 0.5
"""A pixel is cloud if it lets through less of the ground's light than this."""


def bin_of(table: Table, factor: Factor, amount: float) -> str | None:
    """The value of a factor that a measured amount has, if any."""
    for row in table:
        if row.factor == factor and row.low is not None:
            above = amount > row.low or (amount == row.low and (factor, row.value) not in _OPEN_BELOW)
            closed = factor == "time" or row.low == row.high
            if above and (row.high is None or amount < row.high or (closed and amount == row.high)):
                return row.value
    return None


def check_simulated_ranges(table: Table, lowest_sun_deg: float) -> None:
    """Refuses a range that the simulator would overstep, or would not reach the ends of."""
    if lowest_sun_deg != LOWEST_SUN_DEG:
        raise EmberwatchError(
            f"ASM-1.yml: lowest_sun_deg: the detector's is {LOWEST_SUN_DEG:g}; make them equal"
        )
    for row in table:
        if row.factor in ("clouds", "time") and row.low is not None and row.high is not None:
            low, high = (
                CLOUD_SHARES[Clouds(row.value)] if row.factor == "clouds" else SOLAR_HOURS[Time(row.value)]
            )
            if not all(0 <= round(gap, 6) <= _RANGE_MARGIN for gap in (low - row.low, row.high - high)):
                raise EmberwatchError(
                    f"MLSR4.yml: table, {row.factor} {row.value}: is {row.low:g} to {row.high:g}, and "
                    f"scenes are drawn from {low:g} to {high:g}; change the simulator to match"
                )


def measure_scene(canvas: Canvas, asked: Conditions, table: Table, lowest_sun_deg: float) -> dict[str, float]:
    """Raises an error if the scene is not of the conditions that it will be counted under."""
    acquired, sun_deg = canvas.source.acquired, canvas.source.sun_elevation_deg
    assert isinstance(acquired, datetime)
    assert sun_deg is not None
    local = acquired + timedelta(hours=LONGITUDE_DEG / 15)
    hour = local.hour + local.minute / 60 + local.second / 3600
    cloud = np.count_nonzero(canvas.clearness < CLOUDY) / canvas.clearness.size
    by_day = bin_of(table, "time", hour) if sun_deg >= lowest_sun_deg else None
    for factor, value, reading in (
        ("clouds", bin_of(table, "clouds", cloud), f"{cloud:.1%} cloud"),
        ("time", Time.NIGHT if sun_deg < 0 else by_day, f"{local:%H:%M} with the sun at {sun_deg:g}°"),
        ("season", list(Season)[local.month % 12 // 3], f"{local:%B}"),
    ):
        if value != asdict(asked)[factor]:
            raise EmberwatchError(
                f"the simulator gave {reading} for {factor} {asdict(asked)[factor]}, which is outside "
                "its range; make Table 1, the lowest sun and the simulator's conditions agree"
            )
    return {"cloud_share": round(cloud, 4), "solar_hour": round(hour, 2), "sun_deg": sun_deg}
