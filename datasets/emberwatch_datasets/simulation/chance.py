"""Random draws that the whole simulator shares."""

from collections.abc import Sequence
from math import exp, log, pi, prod
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from scipy import fft

from emberwatch_flightsw.arrays import Reflectance

_T = TypeVar("_T")


def pick(rng: Generator, options: Sequence[_T]) -> _T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return exp(rng.uniform(log(low), log(high)))


def normal(rng: Generator, shape: tuple[int, ...]) -> Reflectance:
    """Standard normal values by the Box–Muller transform, which is vectorised where NumPy's own is not."""
    size = prod(shape)
    bits = rng.bit_generator.random_raw(-(-size // 2)).view(np.uint32).reshape(2, -1)
    values: Reflectance = np.multiply(bits, [[2**-32], [2**-32 * 2 * pi]], dtype=np.float32)
    radius, angle = values
    length = np.sqrt(-2 * np.log(np.maximum(radius, 2**-33, out=radius), out=radius))
    np.cos(angle, out=radius)
    np.sin(angle, out=angle)
    values *= length
    return values.ravel()[:size].reshape(shape)


def fractal(rng: Generator, shape: tuple[int, int], scale: float, smoothness: float = 1.5) -> Reflectance:
    """Noise of mean 0 and deviation 1, with features of about `scale` cells and finer detail on them."""
    height, width = (fft.next_fast_len(side, real=True) for side in shape)
    down, across = (np.float32(f * f) for f in (fft.fftfreq(height)[:, None], fft.rfftfreq(width)))
    amplitude = np.exp(np.log(down + (across + np.float32(scale**-2))) * np.float32(-smoothness / 2))
    waves = normal(rng, (*amplitude.shape, 2)).view(np.complex64)[..., 0]
    waves *= amplitude
    field = fft.irfft2(waves, (height, width), overwrite_x=True)[: shape[0], : shape[1]]
    noise: Reflectance = field - field.mean()
    noise /= np.sqrt(np.vdot(noise, noise) / noise.size) or 1
    return noise
