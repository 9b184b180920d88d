"""Facts of Landsat 8/9 OLI, the imager that the model is trained for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Counts, Reflectance


@dataclass(frozen=True)
class Band:
    number: int
    names: tuple[str, ...]
    """The STAC common name, then other spellings in use."""
    centre_nm: float
    solar_irradiance_w_m2_um: float


BANDS = (
    Band(1, ("coastal",), 443.0, 1972.3),
    Band(2, ("blue",), 482.6, 2019.6),
    Band(3, ("green",), 561.3, 1861.1),
    Band(4, ("red",), 654.6, 1569.3),
    Band(5, ("nir08", "nir"), 864.6, 960.4),
    Band(6, ("swir16", "swir1"), 1609.1, 238.8),
    Band(7, ("swir22", "swir2"), 2201.2, 80.5),
)
REQUIRED_BANDS = (2, 3, 4, 5, 6, 7)
# Positions from the end, so that they hold with band 1 and without it.
BLUE, GREEN, RED, NIR, SWIR1, SWIR2 = range(-6, 0)

OLI = "Landsat 8/9 OLI"
PIXEL_M = 30.0
FRAME_SHAPE = (1575, 2100)
FILL = 0
SATURATED = 65535
ASSUMED_SUN_DEG = 55.0
"""For a frame that does not give the sun's elevation."""
_DARK_NOISE = 2.5e-4
_SHOT_NOISE = 1.5e-3  # at a reflectance of 1


@dataclass(frozen=True)
class Scale:
    """reflectance = gain × count + offset"""

    gain: float
    offset: float

    def times(self, factor: float) -> "Scale":
        return Scale(self.gain * factor, self.offset * factor)


LEVEL_1 = Scale(2e-5, -0.1)
"""Top-of-atmosphere reflectance, not corrected for the sun's elevation. Every frame is on this scale."""
LEVEL_2 = Scale(2.75e-5, -0.2)
"""Collection 2 surface reflectance, corrected for the sun's elevation."""
COLLECTION_1_SURFACE = Scale(1e-4, 0.0)


def count_of(reflectance: float) -> int:
    return round((reflectance - LEVEL_1.offset) / LEVEL_1.gain)


def counts_between(reflectance_difference: float) -> int:
    return round(reflectance_difference / LEVEL_1.gain)


def noise_variance(reflectance: Reflectance) -> Reflectance:
    return np.asarray(np.maximum(reflectance, 0) * _SHOT_NOISE**2 + _DARK_NOISE**2, np.float32)


def to_reflectance(counts: Counts) -> Reflectance:
    reflectance = counts.astype(np.float32, order="C")
    reflectance *= np.float32(LEVEL_1.gain)
    reflectance += np.float32(LEVEL_1.offset)
    return reflectance


def to_counts(reflectance: ArrayLike) -> Counts:
    """Clips to the sensor's range, and never gives the fill value."""
    counts = np.subtract(reflectance, LEVEL_1.offset, dtype=np.float32)
    counts /= np.float32(LEVEL_1.gain)
    rounded: Counts = np.clip(np.rint(counts, out=counts), FILL + 1, SATURATED, out=counts).astype(np.uint16)
    return rounded
