"""A second fire model, which training never sees. Its shapes, spectrum, blur and noise are its own.

A network that has learnt the first one's quirks by heart does badly on it.
"""

from math import ceil, pi, sqrt

import numpy as np
from numpy.random import Generator
from scipy import ndimage, signal

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.sensor import BANDS, PIXEL_M

from .canvas import Canvas, Place
from .fires import Blaze, Fire
from .radiometry import emission_per_m2

_CELLS = 5  # along a pixel's side
_CELL_M2 = (PIXEL_M / _CELLS) ** 2
_MARGIN_PX = 5
_WAVELENGTHS = np.array([band.centre_nm / BANDS[-1].centre_nm for band in BANDS])
_SPREAD = np.array([-1.3, -0.5, 0, 0.5, 1.3])  # the middles of a normal distribution's fifths
_NOISE, _STRIPING = 6e-4, 4e-4  # a few times OLI's own


def paint_fire(rng: Generator, canvas: Canvas, centre: Place, blaze: Blaze) -> Fire:
    """It takes the blaze's areas and temperatures, and leaves no scar or smoke."""
    flames = _wander(rng, max(round(blaze.footprint_m2 / _CELL_M2), 1))
    side = len(flames) // _CELLS
    spectrum = _spectrum(rng, blaze.flame_k) * blaze.flame_m2 + _spectrum(rng, blaze.ember_k) * blaze.ember_m2
    emission = (spectrum[:, None, None] * _observe(rng, flames / flames.sum())).astype(np.float32)
    canvas.add(centre, emission)
    on_canvas, part = canvas.window(centre, side)
    rows, columns = flames.reshape(side, _CELLS, side, _CELLS).max(axis=(1, 3))[part].nonzero()
    rows, columns = rows + on_canvas[0].start, columns + on_canvas[1].start
    return Fire(blaze, centre, rows, columns, emission, np.count_nonzero(flames) * _CELL_M2)


def add_noise(rng: Generator, canvas: Canvas) -> None:
    """Heavy-tailed noise in every pixel, and the stripes of a push-broom's unequal detectors."""
    bands, _, width = canvas.light.shape
    tails = rng.standard_exponential((2, *canvas.light.shape), np.float32)
    canvas.light += (tails[0] - tails[1]) * np.float32(_NOISE / sqrt(2))
    canvas.light += rng.normal(0, _STRIPING, (bands, 1, width)).astype(np.float32)


def _wander(rng: Generator, count: int) -> Floats:
    """How much each cell burns: those nearest a crooked line that starts in the middle pixel."""
    length = ceil(sqrt(count) * rng.uniform(0.5, 2.5))
    path = np.cumsum(np.exp(1j * (rng.uniform(0, 2 * pi) + np.cumsum(rng.normal(0, 0.3, length)))))
    path -= path[0]
    reach_px = ceil((abs(path).max() + sqrt(count / pi)) / _CELLS) + _MARGIN_PX
    off_path = np.ones(((2 * reach_px + 1) * _CELLS,) * 2, np.bool_)
    start = reach_px * _CELLS + rng.integers(_CELLS, size=(2, 1))
    off_path[*(start + np.rint([path.real, path.imag]).astype(int))] = False
    flames = np.zeros(off_path.shape)
    nearest = np.argpartition(ndimage.distance_transform_edt(off_path), count - 1, axis=None)[:count]
    flames.flat[nearest] = rng.exponential(size=count)
    return flames


def _spectrum(rng: Generator, kelvin: float) -> Floats:
    """Soot of mixed temperatures, which emits short waves better, through air that takes more of them."""
    mixed = np.mean([emission_per_m2(k) for k in kelvin * (1 + rng.uniform(0.02, 0.1) * _SPREAD)], axis=0)
    spectrum: Floats = (
        mixed * _WAVELENGTHS ** -rng.uniform(0, 1) * np.exp(-rng.uniform(0.03, 0.2) / _WAVELENGTHS)
    )
    return spectrum


def _observe(rng: Generator, cells: Floats) -> Floats:
    """A tilted, oval Moffat blur that grows with wavelength, square detectors, and cubic resampling."""
    side, reach = len(cells) // _CELLS, (_MARGIN_PX - 2) * _CELLS
    axis = np.arange(-reach, reach + 1) / _CELLS
    points = (axis + 1j * axis[:, None]) * np.exp(2j * pi * rng.random())
    oval = rng.uniform(1, 1.5)
    widths_px = rng.uniform(0.5, 0.9) * (0.7 + 0.3 * _WAVELENGTHS)
    blurs = (1 + (points.real**2 * oval + points.imag**2 / oval) / widths_px[:, None, None] ** 2) ** -3.5
    blurs /= blurs.sum(axis=(1, 2), keepdims=True)
    blurred = signal.fftconvolve(np.broadcast_to(cells, (len(BANDS), *cells.shape)), blurs, "same", (1, 2))
    sensed = blurred.reshape(len(BANDS), side, _CELLS, side, _CELLS).sum(axis=(2, 4))
    shifts_px = rng.uniform(-0.3, 0.3, 2) + rng.uniform(-0.15, 0.15, (len(BANDS), 2))
    resampled = [ndimage.shift(band, shift) for band, shift in zip(sensed, shifts_px, strict=True)]
    return np.maximum(resampled, 0, dtype=float)
