"""Look-alikes and conditions that no model is trained on. They serve only to measure the monitor."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.sensor import BANDS, SWIR2

from ..simulation.canvas import Canvas, Place
from ..simulation.chance import fractal, log_uniform
from ..simulation.confusers import rectangle
from ..simulation.radiometry import sunlight
from ..simulation.sky import LAG

_DUST = np.array([0.20, 0.22, 0.28, 0.36, 0.40, 0.38, 0.33])
_SMOKE_PALL = np.array([0.27, 0.26, 0.23, 0.21, 0.16, 0.04, 0.015])
_SALT = np.array([0.55, 0.58, 0.62, 0.65, 0.66, 0.42, 0.30])
_BASALT = np.array([0.030, 0.033, 0.038, 0.043, 0.048, 0.060, 0.070])


def solar_farm(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """Silicon absorbs bands 1–5, and its metal back mirrors bands 6 and 7."""
    panels = canvas.imager.observe(rectangle(rng, log_uniform(rng, 0.5, 4), log_uniform(rng, 1, 8)))
    swir2, dark = log_uniform(rng, 0.15, 1.5), rng.uniform(0.02, 0.08)
    canvas.cover(centre, panels, np.array([*[dark] * 5, swir2 * rng.uniform(0.45, 0.95), swir2]))


def passing_flash(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """A windscreen or a turbine's blade mirrors the sun for an instant, and the bands look a moment apart."""
    moment, length = rng.normal(LAG[SWIR2], 0.2), log_uniform(rng, 0.2, 1.0)
    spectrum = np.exp(-0.5 * ((LAG - moment) / length) ** 2) * np.linspace(0.5, 1, len(BANDS))
    seen = canvas.imager.observe(rectangle(rng, 0.3, 0.3))
    flash = seen * (spectrum * log_uniform(rng, 0.15, 1.5) * canvas.sun / seen[SWIR2].max())[:, None, None]
    canvas.add(centre, flash.astype(np.float32))


def particle_track(rng: Generator, canvas: Canvas, centre: Place) -> None:
    """A particle grazes band 7's detector, and leaves its charge along several pixels."""
    steps = np.arange(rng.integers(2, 8)) * np.exp(2j * np.pi * rng.random())
    rows, columns = (
        np.clip(np.rint(at + along).astype(int), 0, size - 1)
        for at, along, size in zip(centre, (steps.real, steps.imag), canvas.shape, strict=True)
    )
    canvas.light[SWIR2, rows, columns] += log_uniform(rng, 0.1, 1.5) * rng.uniform(0.4, 1, len(steps))


def dust_storm(rng: Generator, canvas: Canvas) -> None:
    _veil(rng, canvas, _DUST, np.array([1, 1, 1, 1, 0.95, 0.8, 0.7]) * rng.uniform(0.6, 1.6))


def smoke_pall(rng: Generator, canvas: Canvas) -> None:
    """From fires beyond the frame. It hides a glint's visible light and not its infrared."""
    _veil(rng, canvas, _SMOKE_PALL, np.array([1.2, 1, 0.8, 0.62, 0.38, 0.1, 0.05]) * rng.uniform(1, 3))


def salt_flat(rng: Generator, canvas: Canvas) -> None:
    _resurface(rng, canvas, _SALT)


def lava_field(rng: Generator, canvas: Canvas) -> None:
    """Long cold."""
    _resurface(rng, canvas, _BASALT)


def _veil(rng: Generator, canvas: Canvas, colour: Floats, depths: Floats) -> None:
    through = np.exp(-canvas.spectrum(depths) * np.exp(0.2 * fractal(rng, canvas.shape, 200, 2)))
    canvas.light += (1 - through) * (canvas.spectrum(colour * canvas.sun) - canvas.light)


def _resurface(rng: Generator, canvas: Canvas, surface: Floats) -> None:
    gain, haze = sunlight(canvas.sun)
    texture = np.exp(0.1 * fractal(rng, canvas.shape, 30)) * np.float32(rng.uniform(0.75, 1.25))
    lit = canvas.spectrum(surface * gain) * texture + canvas.spectrum(haze)
    canvas.light += canvas.clearness * (lit - canvas.light)


Change = Callable[[Generator, Canvas], None]
GROUNDS: tuple[Change, ...] = (salt_flat, lava_field)
"""These go under the look-alikes, and `SKIES` over them."""
SKIES: tuple[Change, ...] = (dust_storm, smoke_pall)
