"""Frames in the order that one healthy imager takes them, over landscapes that change without warning."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from math import radians, sin

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw import Frame
from emberwatch_flightsw.sensor import ASSUMED_SUN_DEG, BANDS, SWIR1, SWIR2

from ..simulation.canvas import Canvas, cut_frame
from ..simulation.chance import fractal, log_uniform, pick
from ..simulation.conditions import Conditions
from ..simulation.fires import ANY_FLAME_K, CHAR, SMOKE, Blaze
from ..simulation.imager import Imager
from ..simulation.planes import blur
from ..simulation.radiometry import HAZE, emission_per_m2
from ..simulation.scenes import set_alight, synthetic_canvas
from ..simulation.sky import paint_clouds
from ..simulation.table import Land

SHAPE = (192, 192)
"""Holds as many pixels as the telemetry reads from a whole frame."""
LANDSCAPE_FRAMES = (4, 24)
_WIDE_PX, _TILE_PX = 512, 64
_BURNING, _LARGE_FIRE = 0.1, 0.08  # shares of frames, and of landscapes


def healthy_pass(
    rng: Generator, frames: int, real: Sequence[Frame] = (), jumbled: bool = False
) -> list[Frame]:
    """By day, over any land and under any cloud. With `real` frames, the landscapes are made from those.

    A `jumbled` pass has a new landscape, sun and season in every frame, as a folder of unrelated frames has.
    """
    imager, conditions = Imager.draw(rng), Conditions.draw(rng)
    taken: list[Frame] = []
    while len(taken) < frames:
        length = 1 if jumbled else min(int(rng.integers(*LANDSCAPE_FRAMES)), frames - len(taken))
        drawn = replace(Conditions.draw(rng), land=pick(rng, list(Land)))
        if real:
            canvases = _real_landscape(rng, pick(rng, real), imager)
        elif jumbled:
            canvases = iter([synthetic_canvas(rng, drawn, imager, SHAPE)])
        else:
            canvases = _synthetic_landscape(
                rng, replace(conditions, land=drawn.land, clouds=drawn.clouds), imager
            )
        ablaze = rng.random() < _LARGE_FIRE
        for canvas in islice(canvases, length):
            if ablaze:
                paint_large_fire(rng, canvas)
            blazes = [Blaze.draw(rng) for _ in range(rng.integers(1, 4) * (rng.random() < _BURNING))]
            taken.append(set_alight(rng, canvas, blazes).frame if blazes else canvas.record(rng))
    return taken


def _synthetic_landscape(rng: Generator, conditions: Conditions, imager: Imager) -> Iterator[Canvas]:
    """Each frame is nine tiles from anywhere in a wider scene, as a whole frame's sample is spread wide."""
    wide = synthetic_canvas(rng, conditions, imager, (_WIDE_PX, _WIDE_PX))
    while True:
        canvas = wide.cut((_WIDE_PX // 2, _WIDE_PX // 2), SHAPE[0])
        for top, left in product(range(0, SHAPE[0], _TILE_PX), repeat=2):
            row, column = rng.integers(_WIDE_PX - _TILE_PX, size=2).tolist()
            to, source = (
                np.s_[..., y : y + _TILE_PX, x : x + _TILE_PX] for y, x in ((top, left), (row, column))
            )
            canvas.light[to], canvas.clearness[to] = wide.light[source], wide.clearness[source]
        yield canvas


def paint_large_fire(rng: Generator, canvas: Canvas) -> None:
    """Fronts over 0.5–10% of the frame, mostly past saturation, round a scar three times as large."""
    field, share = fractal(rng, canvas.shape, min(canvas.shape) / 2, 1.8), log_uniform(rng, 0.005, 0.1)
    edge, burnt = np.quantile(field, [1 - 4 * share, 1 - 3 * share])
    scar = np.clip((field - edge) * 10, 0, 0.8) * canvas.clearness
    canvas.light += scar * (canvas.spectrum(CHAR * canvas.sun + HAZE) - canvas.light)
    smoke = np.roll(np.clip(field - edge + 0.5, 0, 1), tuple(rng.integers(-20, 21, 2)), (0, 1))
    canvas.light += canvas.spectrum(SMOKE * canvas.sun * rng.uniform(0, 2)) * smoke
    spectrum = emission_per_m2(rng.uniform(*ANY_FLAME_K))
    flames = ((field > edge) & (field < burnt)) * np.exp(fractal(rng, canvas.shape, 4)) * canvas.clearness
    flames = blur(np.pad(flames, 1), canvas.imager.blur_px)
    canvas.light += canvas.spectrum(spectrum / spectrum[SWIR2] * log_uniform(rng, 0.5, 10)) * flames


def draw_piece(rng: Generator, frame: Frame, side: int) -> tuple[slice, slice]:
    """The rows and columns of a square anywhere in the frame."""
    top, left = rng.integers(np.maximum(np.subtract(frame.shape, side), 0) + 1).tolist()
    return slice(top, top + side), slice(left, left + side)


def piece_of(rng: Generator, frame: Frame) -> Frame:
    return cut_frame(frame, *draw_piece(rng, frame, SHAPE[0]))


def _real_landscape(rng: Generator, frame: Frame, imager: Imager) -> Iterator[Canvas]:
    """Pieces of the frame, turned and changed as one place and day differs from another."""
    gains = rng.lognormal(0, 0.02, len(BANDS)) * rng.lognormal(0, 0.2)
    gains[SWIR1 - 1] *= rng.lognormal(0, 0.1)
    gains[SWIR1:] *= rng.lognormal(0, 0.1)
    haze = HAZE * rng.uniform(-0.2, 0.7) * sin(radians(frame.sun_elevation_deg or ASSUMED_SUN_DEG))
    turns, mirror = int(rng.integers(4)), pick(rng, [-1, 1])
    sun_deg = rng.uniform(8, 50) if rng.random() < 0.3 else None
    cloud = rng.uniform(0.05, 0.6) * (rng.random() < 0.15)
    lingering = piece_of(rng, frame) if rng.random() < 0.5 else None  # so that rare ground fills a window
    while True:
        piece = lingering or piece_of(rng, frame)
        piece = replace(piece, counts=np.rot90(piece.bands, turns, (1, 2))[..., ::mirror])
        canvas = Canvas.over(piece, imager)
        canvas.light = canvas.light * canvas.spectrum(gains) + canvas.spectrum(haze)
        if sun_deg:
            canvas.relight(sun_deg)
        paint_clouds(rng, canvas, cloud)
        yield canvas
