"""Turns fire pixels into alerts: one for each fire, with its place and outline."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from ..arrays import Pixels, Scores
from ..frame import Frame, iso_8601
from ..sensor import SWIR1
from .outlines import DECIMALS, Outline, trace_outlines
from .runs import Runs

Tier = Literal["auto", "review", "marker"]
REACH = 3
"""Pixels at most this many rows and columns apart are one fire, so a front with short gaps is one alert."""


@dataclass(frozen=True, slots=True)
class Alert:
    id: str
    """Depends only on the time and place, so the same frame always gives the same ids."""
    latitude: float
    longitude: float
    """With `latitude`, the centre of the fire's hottest pixel, which is at `row` and `column`."""
    row: int
    column: int
    acquired: date | None
    pixels: int
    area_m2: float
    confidence: float
    """The best score among its pixels."""
    tier: Tier
    outline: Outline


def alert_id(when: str | None, latitude: float, longitude: float) -> str:
    return hashlib.blake2b(f"{when} {latitude:.6f} {longitude:.6f}".encode(), digest_size=8).hexdigest()


def raise_alerts(
    frame: Frame, pixels: Pixels, scores: Scores, tier: Tier, pixel_area_m2: float
) -> list[Alert]:
    """Every pixel is in exactly one alert. Alerts come in the raster order of their first pixels."""
    if not len(pixels):
        return []
    runs = Runs.of(pixels, frame.shape[1])
    run_fires = runs.groups(REACH)
    fires = np.repeat(run_fires, runs.lengths)
    sizes = np.bincount(fires)
    confidences = np.zeros(len(sizes), np.float32)
    np.maximum.at(confidences, fires, scores)

    rows, columns = np.divmod(pixels, frame.shape[1])
    # Taking 1 wraps a folded 0 to the top of the range. Among saturated pixels, the most central one wins.
    heat = (frame.bands[SWIR1:].reshape(2, -1).take(pixels, axis=1) - np.uint16(1)).sum(axis=0, dtype=float)
    for along in (rows, columns):
        heat -= 1e-6 * abs(along - (np.bincount(fires, along) / sizes)[fires])
    peak, hottest = np.full(len(sizes), -np.inf), np.empty_like(sizes)
    np.maximum.at(peak, fires, heat)
    peaks = (heat == peak[fires]).nonzero()[0]
    hottest[fires[peaks]] = peaks
    rows, columns = rows[hottest], columns[hottest]
    longitudes, latitudes = np.round(frame.grid.lonlat(rows + 0.5, columns + 0.5), DECIMALS).tolist()

    when = iso_8601(frame.acquired)
    return [
        Alert(
            alert_id(when, latitude, longitude),
            latitude,
            longitude,
            row,
            column,
            frame.acquired,
            size,
            round(size * pixel_area_m2, 1),
            round(confidence, 4),
            tier,
            outline,
        )
        for latitude, longitude, row, column, size, confidence, outline in zip(
            latitudes,
            longitudes,
            rows.tolist(),
            columns.tolist(),
            sizes.tolist(),
            confidences.tolist(),
            trace_outlines(runs, run_fires, frame.grid),
            strict=True,
        )
    ]
