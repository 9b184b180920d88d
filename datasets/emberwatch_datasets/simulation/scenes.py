"""Whole scenes: a real or synthetic background, look-alikes and fires."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import prod, radians, sin

import numpy as np
import pyproj
from affine import Affine
from numpy.random import Generator
from rasterio.crs import CRS

from emberwatch_flightsw import Frame, Grid
from emberwatch_flightsw.sensor import FRAME_SHAPE, NIR, PIXEL_M, SWIR1, SWIR2, count_of

from . import confusers
from .canvas import Canvas, Place
from .conditions import CLOUD_SHARES, LATITUDE_DEG, LONGITUDE_DEG, Conditions
from .fires import Blaze, Fire, paint_fire
from .imager import Imager
from .radiometry import sunlight
from .sky import paint_clouds
from .table import Land
from .terrain import draw_ground

_UTM = CRS.from_epsg(32610)
_EASTING_M, _NORTHING_M = pyproj.Transformer.from_crs(4326, 32610).transform(LATITUDE_DEG, LONGITUDE_DEG)
_RURAL = {confusers.roof_glint: 8, confusers.bright_soil: 10, confusers.cold_scar: 4, confusers.sun_glint: 2}
_CONFUSERS_PER_MEGAPIXEL: dict[Land, dict[confusers.Confuser, int]] = {
    Land.TEMPERATE_RAINFOREST: {confusers.roof_glint: 2, confusers.bright_soil: 4, confusers.cold_scar: 2},
    Land.AGRICULTURAL: {**_RURAL, confusers.roof_glint: 30, confusers.metal_roof: 4},
    Land.URBAN: {**_RURAL, confusers.roof_glint: 120, confusers.metal_roof: 30},
    Land.INDUSTRIAL: {**_RURAL, confusers.roof_glint: 120, confusers.metal_roof: 150},
    Land.GRASSLAND: {**_RURAL},
    Land.DESERT: {confusers.roof_glint: 2, confusers.bright_soil: 40},
    Land.SEA: {confusers.sun_glint: 40},
}
_RADIATION_HITS_PER_MEGAPIXEL = 1
_FIRE_SPACING_PX = 64
_MOSAIC_BLOCK_PX = 175


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    fires: list[Fire]


def synthetic_canvas(
    rng: Generator, conditions: Conditions, imager: Imager, shape: tuple[int, int] = FRAME_SHAPE
) -> Canvas:
    """Ground, the look-alikes that such land has, and sky."""
    acquired, sun_deg = conditions.draw_moment(rng)
    sun = max(sin(radians(sun_deg)), 0.0)
    unlit = Frame(np.zeros((7, *shape), np.uint16), _draw_grid(rng), acquired, sun_deg)
    light = draw_ground(rng, shape, conditions.land, conditions.season)
    canvas = Canvas(
        unlit, imager, light, sun, np.ones(shape, np.float32), np.zeros(light.shape, np.bool_), 1.0
    )
    gain, haze = sunlight(sun)
    light *= canvas.spectrum(gain)
    light += canvas.spectrum(haze * rng.uniform(0.9, 1.25))
    for confuser, rate in _CONFUSERS_PER_MEGAPIXEL[conditions.land].items():
        _scatter(rng, canvas, confuser, rate)
    paint_clouds(rng, canvas, rng.uniform(*CLOUD_SHARES[conditions.clouds]))
    _scatter(rng, canvas, confusers.radiation_hit, _RADIATION_HITS_PER_MEGAPIXEL)
    return canvas


def mosaic(rng: Generator, frames: list[Frame], shape: tuple[int, int] = FRAME_SHAPE) -> Frame:
    """A frame of any size from blocks of real ones, drawn by area, on a made-up grid."""
    counts = np.empty((7, *shape), np.uint16)
    areas = np.array([prod(frame.shape) for frame in frames])
    step = min(_MOSAIC_BLOCK_PX, *(min(frame.shape) for frame in frames))
    for top in range(0, shape[0], step):
        for left in range(0, shape[1], step):
            block = counts[:, top : top + step, left : left + step]
            source = frames[rng.choice(len(frames), p=areas / areas.sum())]
            row, column = rng.integers(np.subtract(source.shape, block.shape[1:]) + 1)
            cut = source.counts[:, row : row + block.shape[1], column : column + block.shape[2]]
            block[1:], block[0] = cut[-6:], cut[0]  # band 2 stands in for a missing band 1
    return Frame(counts, _draw_grid(rng), simulated=True)


def all_candidates(frame: Frame) -> Frame:
    """The frame with band 7 raised until every pixel passes the screen."""
    counts = np.maximum(frame.counts, count_of(0.01))
    counts[NIR:] = np.minimum(counts[NIR:], count_of(0.7))
    counts[SWIR2] = counts[SWIR1] + np.uint16(count_of(0.1) - count_of(0))
    return replace(frame, counts=counts)


def fire_sites(
    rng: Generator, canvas: Canvas, spacing_px: int = _FIRE_SPACING_PX, least_clearness: float = 0.7
) -> list[Place]:
    """Places with data and a clear view, at most one in each square of `spacing_px`, in random order."""
    visible = (canvas.clearness > least_clearness) & ~canvas.missing.any(axis=0)
    sites = []
    for top in range(0, canvas.shape[0], spacing_px):
        for left in range(0, canvas.shape[1], spacing_px):
            # The middle of the square, to keep neighbours apart.
            row, column = (
                min(at + spacing_px // 4, max(size - spacing_px // 2, at))
                for at, size in zip((top, left), canvas.shape, strict=True)
            )
            free = np.argwhere(visible[row : row + spacing_px // 2, column : column + spacing_px // 2])
            if len(free):
                down, across = free[rng.integers(len(free))].tolist()
                sites.append((row + down, column + across))
    return [sites[i] for i in rng.permutation(len(sites))]


def set_alight(
    rng: Generator,
    canvas: Canvas,
    blazes: Iterable[Blaze],
    paint: Callable[[Generator, Canvas, Place, Blaze], Fire] = paint_fire,
) -> Scene:
    """Paints as many of `blazes` as there are sites for, and records the frame."""
    fires = [
        paint(rng, canvas, site, blaze) for site, blaze in zip(fire_sites(rng, canvas), blazes, strict=False)
    ]
    return Scene(canvas.record(rng), fires)


def simulate_scene(
    rng: Generator, background: Conditions | Frame, fires: int, shape: tuple[int, int] = FRAME_SHAPE
) -> Scene:
    """Up to `fires` fires in a real frame, or in a synthetic one of `shape`."""
    imager = Imager.draw(rng)
    if isinstance(background, Frame):
        canvas = Canvas.over(background, imager)
    else:
        canvas = synthetic_canvas(rng, background, imager, shape)
    return set_alight(rng, canvas, (Blaze.draw(rng) for _ in range(fires)))


def _scatter(rng: Generator, canvas: Canvas, confuser: confusers.Confuser, per_megapixel: int) -> None:
    for row, column in rng.integers(
        canvas.shape, size=(rng.poisson(per_megapixel * prod(canvas.shape) / 1e6), 2)
    ).tolist():
        confuser(rng, canvas, (row, column))


def _draw_grid(rng: Generator) -> Grid:
    east, north = (np.array([_EASTING_M, _NORTHING_M]) + rng.uniform(-100e3, 100e3, 2)) // PIXEL_M * PIXEL_M
    return Grid(_UTM, Affine(PIXEL_M, 0, east, 0, -PIXEL_M, north))
