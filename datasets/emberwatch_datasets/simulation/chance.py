"""Random draws that the whole simulator shares."""

from collections.abc import Sequence
from math import exp, log, prod
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from scipy import fft, special

from emberwatch_flightsw.arrays import Reflectance

_T = TypeVar("_T")
# Evenly spaced quantiles, which reach 4.5σ, paired at random.
_QUANTILES = special.ndtri((np.arange(1 << 17) + 0.5) / (1 << 17)).astype(np.float32)
_NORMAL_PAIRS = np.random.default_rng(0).permutation(_QUANTILES).view(np.complex64)


def pick(rng: Generator, options: Sequence[_T]) -> _T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return exp(rng.uniform(log(low), log(high)))


def normal(rng: Generator, shape: tuple[int, ...]) -> Reflectance:
    """Standard normal values, drawn in pairs from a table in a tenth of the time that NumPy takes."""
    size = prod(shape)
    draws = rng.bit_generator.random_raw(-(-size // 8)).view(np.uint16)
    return _NORMAL_PAIRS.take(draws).view(np.float32)[:size].reshape(shape)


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
