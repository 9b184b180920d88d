"""Synthetic ground for each land type and season.

The covers' spectra are cluster centres of real training scenes, less the haze, except snow and sand:
those scenes have too little of either.
"""

from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np
from numpy.random import Generator
from scipy import special

from emberwatch_flightsw.arrays import Integers, Reflectance

from .chance import fractal
from .planes import blur, strips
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
    wider = shape[0] + 2, shape[1] + 2  # by the blur's reach
    tracts, detail = fractal(rng, wider, 150, 1.7), fractal(rng, wider, 25, 1.6)
    parcels = _lay_parcels(rng, landscape, tracts, detail)
    own = rng.standard_normal(_PARCELS, np.float32) * (1 - landscape.clumping) ** 0.5
    borders = special.ndtri(np.cumsum(list(landscape.covers.values()))[:-1]).tolist()
    spectra = np.array([_in_season(name, season) for name in landscape.covers]).T
    variety = np.exp(0.13 * (1.2 - landscape.clumping) * _spectral_variation(rng, _PARCELS))
    surfaces = (spectra[:, :, None] * variety[:, None]).reshape(len(spectra), -1)  # by cover, then parcel

    relief, greenness = fractal(rng, wider, 30, 1.5), fractal(rng, wider, 6, 1.0)
    waters = (abs(fractal(rng, wider, 400, 3.0) - 1.0) < 0.03) & (land is not Land.DESERT)
    snowy = season is Season.WINTER and land not in (Land.SEA, Land.DESERT) and rng.random() < 0.5
    snowfall = rng.normal()
    ground = np.empty((7, *shape), np.float32)
    for rows in strips(shape):
        at = slice(rows.start, rows.stop + 2)
        leaning = landscape.clumping**0.5 * tracts[at] + own.take(parcels[at])
        kind = parcels[at] + np.intp(_PARCELS) * sum((leaning > border).view(np.uint8) for border in borders)
        shading = np.exp(landscape.relief * relief[at] + 0.04 * detail[at])
        snow, water = np.clip(tracts[at] + 0.5 * detail[at] + snowfall, 0, 0.8), np.flatnonzero(waters[at])
        for band, by_greenness in enumerate((-0.05, -0.06, -0.05, -0.09, 0.04, -0.04, -0.07)):
            surface = surfaces[band].take(kind) * (1 + by_greenness * greenness[at])
            if snowy:
                surface += snow * (_COVERS["snow"][band] - surface)
            surface.put(water, _COVERS["water"][band])
            ground[band, rows] = blur(surface * shading, 0.55)
    return ground


def _lay_parcels(rng: Generator, landscape: _Landscape, tracts: Reflectance, detail: Reflectance) -> Integers:
    """Which parcel each pixel is in: staggered rows of them, at a random angle."""
    angle = rng.uniform(0, pi)
    depth, length = rng.uniform(*landscape.parcel_px, 2).tolist()
    stagger = rng.uniform(0.6, 1.6, _PARCELS).astype(np.float32) / length
    rows, columns = np.indices((len(tracts), tracts.shape[1]), np.float32, sparse=True)
    parcels = np.empty(tracts.shape, np.intp)
    for at in strips(tracts.shape):
        down = rows[at] * cos(angle) + columns * sin(angle) + landscape.wander_px * detail[at]
        along = columns * cos(angle) - rows[at] * sin(angle) + landscape.wander_px * (tracts[at] - detail[at])
        line = np.floor(down / depth).astype(np.int32)
        parcel = np.floor(along * stagger.take(line, mode="wrap")).astype(np.int32) + 613 * line
        parcels[at] = parcel - parcel // _PARCELS * _PARCELS  # NumPy vectorises division but not remainders
    return parcels


def _in_season(cover: str, season: Season) -> Reflectance:
    dormant = _DORMANT[season] * (cover in _GREEN)
    return np.asarray(np.dot([1 - dormant, dormant], [_COVERS[cover], _COVERS["dry grass"]]), np.float32)


def _spectral_variation(rng: Generator, count: int) -> Reflectance:
    """Brightness, greenness and dryness, which is how real parcels of one cover mostly differ."""
    modes = [[1, 1, 1, 1, 0.8, 0.9, 1], [0.6, 0.7, 0.5, 1, -0.6, 0.4, 0.8], [0, 0, 0, 0.2, 0.1, 0.5, 0.6]]
    return np.asarray(np.transpose(modes) @ rng.standard_normal((len(modes), count)), np.float32)
