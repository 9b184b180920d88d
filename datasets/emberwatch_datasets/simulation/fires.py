"""Fires of flame and embers, drawn in 5 m cells, with their scars and smoke."""

from dataclasses import dataclass
from math import ceil, pi, sqrt
from typing import Literal

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from emberwatch_flightsw.arrays import Floats, Integers, Mask, Reflectance
from emberwatch_flightsw.sensor import PIXEL_M, SWIR2

from .canvas import Canvas, Place
from .chance import fractal, log_uniform, pick
from .imager import CELLS
from .planes import bounds
from .radiometry import emission_per_m2

Shape = Literal["spot", "front", "ring"]
SHAPES: tuple[Shape, ...] = ("spot", "front", "ring")
CELL_M2 = (PIXEL_M / CELLS) ** 2
TYPICAL_FLAME_K = (950.0, 1350.0)
"""Gives the ratio of band 6 to band 7 that real fires show."""
ANY_FLAME_K = (600.0, 1350.0)
_MARGIN_PX = 4
CHAR = np.array([0.02, 0.022, 0.028, 0.035, 0.07, 0.085, 0.08])
SMOKE = np.array([0.085, 0.085, 0.075, 0.06, 0.035, 0.006, 0.002])
# Beside a real fire, band 7 undershoots its background by no more than this.
_DEEPEST_RINGING = -0.04


@dataclass(frozen=True)
class Blaze:
    """A fire's physics, before it is put anywhere."""

    shape: Shape
    footprint_m2: float
    """The ground that is burning."""
    flame_m2: float
    """The black body of the flames' temperature that would shine as they do."""
    flame_k: float
    ember_m2: float = 0.0
    ember_k: float = 550.0
    scar: float = 0.0
    """How black the burnt ground is, from 0 to 1."""
    smoke: float = 0.0
    """1 is a thick plume."""

    @classmethod
    def draw(
        cls,
        rng: Generator,
        footprint_m2: tuple[float, float] = (100, 30_000),
        flame_k: tuple[float, float] = TYPICAL_FLAME_K,
        strength: tuple[float, float] = (0.3, 12),
    ) -> "Blaze":
        """`strength` is the reflectance that flames add to band 7, for each pixel's worth of footprint."""
        footprint, temperature = log_uniform(rng, *footprint_m2), rng.uniform(*flame_k)
        added = log_uniform(rng, *strength) * max(footprint / PIXEL_M**2, 1)
        flame = min(added / emission_per_m2(temperature)[SWIR2], footprint)
        return cls(
            shape="spot" if footprint < 1500 else pick(rng, SHAPES),
            footprint_m2=footprint,
            flame_m2=flame,
            flame_k=temperature,
            ember_m2=min(flame * rng.uniform(0, 10), footprint - flame),
            ember_k=rng.uniform(450, min(650, temperature)),
            scar=rng.uniform(0.2, 1) * (rng.random() < 0.6),
            smoke=rng.uniform(0, 1) ** 2 * (rng.random() < 0.6),
        )


@dataclass(frozen=True, eq=False)
class Fire:
    """The truth about a painted fire, from its geometry alone."""

    blaze: Blaze
    centre: Place
    rows: Integers
    columns: Integers
    """With `rows`, the pixels that hold any burning ground."""
    emission: Reflectance
    """What it adds to bands 1–7 under a clear sky, in a square around `centre`."""
    footprint_m2: float
    """The area of the cells that burn."""


def paint_fire(rng: Generator, canvas: Canvas, centre: Place, blaze: Blaze) -> Fire:
    """The pixel at `centre` burns. What falls outside the canvas is cut off."""
    burning, burnt, lead = _lay_out(rng, blaze)
    side = len(burning) // CELLS
    flames, embers = np.zeros((2, *burning.shape), np.float32)
    alight = burning[bounds(burning)]
    patches = fractal(rng, (len(alight) + 2 * CELLS, alight.shape[1] + 2 * CELLS), 2 * CELLS, 2)
    patchy = np.exp(rng.uniform(0.2, 1.8) * patches[CELLS:-CELLS, CELLS:-CELLS][alight] + lead[burning])
    flames[burning] = _share_out(patchy, blaze.flame_m2 / CELL_M2)
    embers[burning] = _share_out(1 - flames[burning] + 1e-6, blaze.ember_m2 / CELL_M2)

    # Air and smoke take a little of each band, and the sun's distance changes the scale by 3%.
    through = rng.uniform(0.85, 1.03) * rng.uniform(0.95, 1, 7) * (1 - 3 * blaze.smoke * SMOKE) * PIXEL_M**2
    emission = sum(
        canvas.imager.observe(cells) * (through * emission_per_m2(kelvin))[:, None, None].astype(np.float32)
        for cells, kelvin in ((flames, blaze.flame_k), (embers, blaze.ember_k))
    )
    emission = np.maximum(emission, np.float32(_DEEPEST_RINGING))
    if blaze.scar:
        char = CHAR * rng.uniform(0.5, 1.5) * np.linspace(1, rng.uniform(0.7, 1.5), 7)
        canvas.cover(centre, canvas.imager.observe((burnt | burning) * np.float32(blaze.scar)), char)
    if blaze.smoke:
        plume = _plume(rng, 3 * side, sqrt(blaze.footprint_m2) / PIXEL_M)
        canvas.add(centre, (SMOKE * blaze.smoke * canvas.sun).astype(np.float32)[:, None, None] * plume)
    canvas.add(centre, emission)

    on_canvas, part = canvas.window(centre, side)
    rows, columns = burning.reshape(side, CELLS, side, CELLS).max(axis=(1, 3))[part].nonzero()
    rows, columns = rows + on_canvas[0].start, columns + on_canvas[1].start
    return Fire(blaze, centre, rows, columns, emission, np.count_nonzero(burning) * CELL_M2)


def nearest_fires(fires: list[Fire], shape: tuple[int, int]) -> tuple[Floats, Integers]:
    """For each pixel, how many pixels away the nearest burning one is, and which of `fires` that is in."""
    owner = np.full(shape, -1)
    if not fires:
        return np.full(shape, np.inf), owner
    for number, fire in enumerate(fires):
        owner[fire.rows, fire.columns] = number
    distance, nearest = ndimage.distance_transform_edt(owner < 0, return_indices=True)
    return distance, owner[tuple(nearest)]


def _lay_out(rng: Generator, blaze: Blaze) -> tuple[Mask, Mask, Reflectance]:
    """The burning cells, the burnt ones, and how much the wind favours flame in each."""
    count = max(round(blaze.footprint_m2 / CELL_M2), 1)
    half_arc = {"spot": 0.0, "front": rng.uniform(0.6, 1.5), "ring": pi}[blaze.shape]
    depth = max(rng.uniform(2, 7), sqrt(count) / 8)  # of the burning strip, in cells
    radius = count / depth / (2 * half_arc) if half_arc else sqrt(count / pi)
    # The ellipse passes through the middle pixel, so it reaches at most its own width from there.
    reach = {"spot": 1.7, "front": 1.3 * max(half_arc, 1), "ring": 2.7}[blaze.shape] * radius + depth
    side = 2 * (ceil(reach / CELLS) + _MARGIN_PX) + 1
    axis = np.arange(side * CELLS, dtype=np.float32) - side // 2 * CELLS
    down, across = (axis - int(cell) for cell in rng.integers(CELLS, size=2))
    heading = np.complex64(np.exp(2j * pi * rng.random()))
    points = (across + 1j * down[:, None]).astype(np.complex64) * heading
    stretch = np.float32(rng.uniform(0.75, 1.33))
    from_origin = (points.real + (radius if half_arc else 0)) + 1j * points.imag * stretch
    wobble = fractal(rng, points.shape, 2 * radius + 2, 2.5) * np.float32(rng.uniform(0.03, 0.15) * radius)
    outward = abs(from_origin) + wobble - wobble[abs(points) == abs(points).min()].mean()
    bearing = abs(np.angle(from_origin))
    away = abs(outward - radius) + radius * np.maximum(bearing - half_arc, 0) if half_arc else outward
    away[abs(points) > reach] = np.inf
    away.flat[abs(points).argmin()] = -np.inf
    burning = np.zeros(points.shape, np.bool_)
    burning.flat[np.argpartition(away, count - 1, axis=None)[:count]] = True
    burnt = (
        (outward < radius) & (abs(points) < reach) if half_arc else abs(points + radius) < 1.5 * radius + 2
    )
    lead = np.cos(bearing) + np.clip((outward - radius) / depth, -1, 1) if half_arc else 0 * bearing
    return burning, burnt, lead.astype(np.float32)


def _share_out(weights: Reflectance, total: float) -> Reflectance:
    """In proportion to `weights`, levelled as far as needed for no cell to be more than full."""
    shares, even = weights * np.float32(total / weights.sum()), np.float32(total / len(weights))
    if shares.max() > 1 and shares.max() > even:
        shares = even + (shares - even) * max(1 - even, 0) / (shares.max() - even)
    return shares


def _plume(rng: Generator, side: int, source_px: float) -> Reflectance:
    axis = np.arange(side, dtype=np.float32) - side // 2
    points = (axis + 1j * axis[:, None]) * np.exp(2j * pi * rng.random())
    spread = 0.7 + source_px / 2 + 0.2 * abs(points.real)
    along = np.clip(points.real / spread + 1, 0, 1) * np.clip(1 - abs(points) / (side / 2), 0, 1)
    billows = np.exp(0.3 * fractal(rng, (side, side), 8, 2))
    density: Reflectance = (along * np.exp(-0.5 * (points.imag / spread) ** 2) * billows).astype(np.float32)
    return density
