"""What fools fire detectors. Each is painted at one place on a canvas. Cloud edges are in `sky`."""

from collections.abc import Callable
from math import ceil, pi

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Floats, Reflectance

from .canvas import Canvas, Place
from .chance import fractal, log_uniform
from .imager import CELLS

Confuser = Callable[[Generator, Canvas, Place], None]


def roof_glint(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """A small metal roof, with the band ratios of real ones."""
    _roof_glint(rng, canvas, centre, rng.triangular(0.33, 0.82, 0.95))


def dullest_glint(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """The one roof glint in ten that band 6 sees least of. Most false alarms are these."""
    _roof_glint(rng, canvas, centre, rng.triangular(0.33, 0.5, 0.5))


def _roof_glint(rng: Generator, canvas: Canvas, centre: Place, swir1: float) -> None:
    # The more band 6 gains, the more the visible bands do.
    _glint(rng, canvas, centre, swir1, max(rng.normal(swir1 - 0.38, 0.11), rng.uniform(0, 0.04)))


def weathered_roof(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """The roofs most like fire. Old zinc is dull in visible light and a mirror in the infrared."""
    _glint(rng, canvas, centre, rng.triangular(0.35, 0.48, 0.75), 0.25 * rng.random() ** 2)


def _glint(rng: Generator, canvas: Canvas, centre: Place, swir1: float, red: float) -> None:
    """`swir1` and `red` are what those bands gain, as a share of band 7's gain."""
    nir = red * rng.uniform(0.5, 1.6)
    blue = red * rng.uniform(0.55, 1.0)
    ratios = np.array([0.9 * blue, blue, (blue + red) / 2, red, nir, swir1, 1.0])
    roof = rectangle(rng, rng.uniform(0.2, 0.9), log_uniform(rng, 0.2, 2.0))
    seen = canvas.imager.observe(roof)
    canvas.cover(centre, seen * np.float32(rng.uniform(0, 1)), np.full(7, rng.uniform(0.08, 0.2)))
    total = (0.25 + rng.lognormal(-0.5, 1.0)) * canvas.sun * CELLS**2 / roof.sum()
    canvas.add(centre, np.maximum(seen * (ratios * total).astype(np.float32)[:, None, None], -0.02))


def metal_roof(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """A warehouse roof of several pixels, bare or painted, and brighter in band 7 than in band 6."""
    swir2 = log_uniform(rng, 0.2, 1.6)
    swir1 = swir2 * rng.uniform(0.58, 1.02)
    nir = swir1 * rng.uniform(0.35, 1.0)
    red = nir * rng.uniform(0.4, 1.1)
    blue = red * log_uniform(rng, 0.5, 1.6)
    roof = rectangle(rng, log_uniform(rng, 0.7, 5), log_uniform(rng, 1, 9))
    roof *= np.clip(1 + 0.15 * fractal(rng, roof.shape, 2 * CELLS, 2), 0, 1)
    canvas.cover(
        centre, canvas.imager.observe(roof), np.array([blue, blue, (blue + red) / 2, red, nir, swir1, swir2])
    )


def bright_soil(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """Bare ground rich in iron, which is dark in visible light and bright in both infrared bands."""
    swir1 = rng.uniform(0.2, 0.6)
    nir = swir1 * rng.uniform(0.4, 0.85)
    red = nir * rng.uniform(0.4, 0.85)
    soil = np.array([0.25 * red, 0.3 * red, 0.55 * red, red, nir, swir1, swir1 * rng.uniform(0.85, 1.2)])
    canvas.cover(centre, canvas.imager.observe(_blob(rng, log_uniform(rng, 0.5, 5))), soil)


def cold_scar(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """Ash and char, which reflect more in band 7 than in bands 5 and 6, with no fire left."""
    swir1 = rng.uniform(0.07, 0.28)
    red = swir1 * rng.uniform(0.25, 0.6)
    ash = np.array([0.6 * red, 0.7 * red, 0.8 * red, red, 1.4 * red, swir1, swir1 * rng.uniform(0.95, 1.3)])
    canvas.cover(centre, canvas.imager.observe(_blob(rng, log_uniform(rng, 0.7, 6))), ash)


def sun_glint(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """Water or glass that mirrors the sun. The bands look a moment apart, so each sees other waves."""
    water = _blob(rng, log_uniform(rng, 0.4, 4))
    seen = canvas.imager.observe(water)
    canvas.cover(centre, seen, np.array([0.03, 0.03, 0.03, 0.02, 0.01, 0.005, 0.004]))
    spectrum = np.array([0.55, 0.62, 0.7, 0.8, 0.9, 1.0, 1.0]) ** rng.uniform(0.5, 2) * rng.lognormal(
        0, 0.15, 7
    )
    sparkle = rng.lognormal(0, rng.uniform(0.03, 0.2), seen.shape)
    glint = seen * sparkle * spectrum[:, None, None] * log_uniform(rng, 0.1, 2.5) * canvas.sun
    canvas.add(centre, np.maximum(glint, -0.01).astype(np.float32))


def radiation_hit(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """A particle strikes one band's detector, behind the optics, so nothing is blurred."""
    band = int(rng.choice([-1, -1, -1, -2, -2, -3, -4]))
    row, column = centre
    canvas.light[band, row, column : column + 1 + (rng.random() < 0.15)] += log_uniform(rng, 0.1, 2)


def scene_edge(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """Fill beyond a line through `centre`. Each band ends at a line of its own, some in a half-lit pixel."""
    normal = np.exp(2j * pi * rng.random())
    rows, columns = (
        np.arange(size, dtype=np.float32) - at for size, at in zip(canvas.shape, centre, strict=True)
    )
    inside = rows[:, None] * np.float32(normal.real) + columns * np.float32(normal.imag)
    inside = inside if inside.mean() > 0 else -inside
    ends: Floats = rng.uniform(0, rng.uniform(0, 5), len(canvas.light))
    fades = rng.random() < 0.3
    for band, end in enumerate(ends):
        canvas.missing[band] |= inside < end
        if fades:
            canvas.light[band] *= np.clip(inside - np.float32(end), 0.2, 1)


def _cell_positions(rng: Generator, reach_px: float) -> np.ndarray[tuple[int, ...], np.dtype[np.complex64]]:
    """In pixels from a point in the middle pixel, along axes at a random angle."""
    side = 2 * ceil(reach_px + 3) + 1
    down, across = (
        (np.arange(side * CELLS) - cell) / CELLS - side // 2 for cell in rng.integers(CELLS, size=2)
    )
    return np.asarray((across + 1j * down[:, None]) * np.exp(2j * pi * rng.random()), np.complex64)


def rectangle(rng: Generator, width_px: float, length_px: float) -> Reflectance:
    points = _cell_positions(rng, max(width_px, length_px) * 0.7)
    return np.asarray((abs(points.real) <= width_px / 2) & (abs(points.imag) <= length_px / 2), np.float32)


def _blob(rng: Generator, radius_px: float) -> Reflectance:
    distance = abs(_cell_positions(rng, 1.5 * radius_px)) / radius_px
    ragged = 0.25 * fractal(rng, distance.shape, 2 * radius_px * CELLS, 2)
    return np.asarray((distance + ragged < 1) & (distance < 1.5), np.float32)
