"""Synthetic ground for each land type and season.

The covers' spectra are cluster centres of real training scenes, less the haze, except snow and sand:
those scenes have too little of either.
"""

from dataclasses import dataclass
from math import pi

import numpy as np
from numpy.random import Generator
from scipy import ndimage, special

from emberwatch_flightsw.arrays import Reflectance

from .chance import fractal
from .table import Land, Season

_COVERS = {
    "conifer": (0.018, 0.020, 0.036, 0.030, 0.215, 0.105, 0.052),
    "broadleaf": (0.022, 0.024, 0.047, 0.036, 0.335, 0.170, 0.076),
    "crop": (0.025, 0.026, 0.050, 0.040, 0.390, 0.170, 0.075),
    "pasture": (0.026, 0.032, 0.055, 0.068, 0.270, 0.205, 0.113),
    "dry grass": (0.036, 0.045, 0.070, 0.100, 0.225, 0.255, 0.165),
    "stubble": (0.049, 0.073, 0.121, 0.190, 0.330, 0.369, 0.237),
    "soil": (0.050, 0.063, 0.095, 0.140, 0.245, 0.305, 0.232),
    "sand": (0.090, 0.112, 0.170, 0.250, 0.330, 0.420, 0.370),
    "asphalt": (0.045, 0.050, 0.065, 0.080, 0.135, 0.140, 0.110),
    "concrete": (0.100, 0.112, 0.140, 0.177, 0.250, 0.269, 0.215),
    "water": (0.026, 0.018, 0.008, 0.006, 0.009, 0.008, 0.007),
    "snow": (0.720, 0.740, 0.750, 0.770, 0.700, 0.080, 0.065),
}
_GREEN = ("broadleaf", "crop", "pasture")
_DORMANT = {Season.WINTER: 0.7, Season.SPRING: 0.05, Season.SUMMER: 0.1, Season.AUTUMN: 0.45}
_PARCELS = 4093  # a prime, so that a row of parcels does not repeat the one before


@dataclass(frozen=True)
class _Landscape:
    covers: dict[str, float]
    parcel_px: tuple[float, float]
    wander_px: float
    """How far parcels' borders stray from straight lines."""
    clumping: float
    """From 0 for parcels that are independent, to 1 for broad tracts of one cover."""
    relief: float


_LANDSCAPES = {
    Land.TEMPERATE_RAINFOREST: _Landscape(
        {"conifer": 0.5, "broadleaf": 0.4, "pasture": 0.08, "soil": 0.02}, (5, 12), 5, 0.9, 0.11
    ),
    Land.AGRICULTURAL: _Landscape(
        {"crop": 0.2, "pasture": 0.27, "dry grass": 0.28, "soil": 0.17, "stubble": 0.08},
        (6, 28),
        0.4,
        0.4,
        0.03,
    ),
    Land.URBAN: _Landscape(
        {"broadleaf": 0.12, "pasture": 0.25, "asphalt": 0.23, "concrete": 0.3, "soil": 0.1},
        (1, 2.5),
        0.5,
        0.5,
        0.03,
    ),
    Land.INDUSTRIAL: _Landscape(
        {"pasture": 0.2, "asphalt": 0.3, "concrete": 0.35, "soil": 0.15}, (2, 6), 0.3, 0.4, 0.03
    ),
    Land.GRASSLAND: _Landscape({"pasture": 0.35, "dry grass": 0.5, "soil": 0.15}, (4, 9), 5, 0.97, 0.09),
    Land.DESERT: _Landscape({"dry grass": 0.1, "soil": 0.45, "sand": 0.45}, (5, 12), 6, 0.97, 0.06),
    Land.SEA: _Landscape({"water": 1.0}, (20, 40), 10, 1.0, 0.05),
}


def draw_ground(rng: Generator, shape: tuple[int, int], land: Land, season: Season) -> Reflectance:
    """Surface reflectance in bands 1–7, as the imager's blur leaves it."""
    landscape = _LANDSCAPES[land]
    rows, columns = np.indices(shape, np.float32, sparse=True)
    angle, tracts, detail = rng.uniform(0, pi), fractal(rng, shape, 150, 1.7), fractal(rng, shape, 25, 1.6)
    cos, sin = np.float32(np.cos(angle)), np.float32(np.sin(angle))
    depth, length = (float(size) for size in rng.uniform(*landscape.parcel_px, 2))
    strip = np.floor((rows * cos + columns * sin + landscape.wander_px * detail) / depth).astype(np.int32)
    stagger = rng.uniform(0.6, 1.6, _PARCELS).astype(np.float32)[strip % _PARCELS]
    along = (columns * cos - rows * sin + landscape.wander_px * (tracts - detail)) * stagger / length
    parcel = (np.floor(along).astype(np.int32) + 613 * strip) % _PARCELS

    own = rng.standard_normal(_PARCELS, np.float32)[parcel]
    leaning = landscape.clumping**0.5 * tracts + (1 - landscape.clumping) ** 0.5 * own
    cover = np.searchsorted(special.ndtri(np.cumsum(list(landscape.covers.values()))[:-1]), leaning)
    spectra = np.array([_in_season(name, season) for name in landscape.covers])
    variety = np.exp(0.13 * (1.2 - landscape.clumping) * _spectral_variation(rng, _PARCELS)).astype(
        np.float32
    )

    shading = np.exp(landscape.relief * fractal(rng, shape, 30, 1.5) + 0.04 * detail)
    greenness = fractal(rng, shape, 6, 1.0)
    water = (
        abs(fractal(rng, shape, 400, 3.0) - 1.0) < 0.03 if land is not Land.DESERT else np.zeros(shape, bool)
    )
    snowy = season is Season.WINTER and land not in (Land.SEA, Land.DESERT) and rng.random() < 0.5
    snow = np.clip(tracts + 0.5 * detail + np.float32(rng.normal()), 0, 0.8) if snowy else 0.0
    ground = np.empty((7, *shape), np.float32)
    for band, by_greenness in enumerate((-0.05, -0.06, -0.05, -0.09, 0.04, -0.04, -0.07)):
        surface = spectra[:, band].astype(np.float32)[cover] * variety[band][parcel]
        surface *= 1 + by_greenness * greenness
        surface += snow * (_COVERS["snow"][band] - surface)
        surface[water] = _COVERS["water"][band]
        ndimage.gaussian_filter(surface * shading, 0.55, output=ground[band], radius=1)
    return ground


def _in_season(cover: str, season: Season) -> Reflectance:
    dormant = _DORMANT[season] * (cover in _GREEN)
    return np.asarray(np.dot([1 - dormant, dormant], [_COVERS[cover], _COVERS["dry grass"]]), np.float32)


def _spectral_variation(rng: Generator, count: int) -> Reflectance:
    """Brightness, greenness and dryness, which is how real parcels of one cover mostly differ."""
    modes = [[1, 1, 1, 1, 0.8, 0.9, 1], [0.6, 0.7, 0.5, 1, -0.6, 0.4, 0.8], [0, 0, 0, 0.2, 0.1, 0.5, 0.6]]
    return np.asarray(np.transpose(modes) @ rng.standard_normal((len(modes), count)), np.float32)
