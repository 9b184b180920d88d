"""Random draws that the whole simulator shares."""

from collections.abc import Sequence
from math import exp, log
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


def fractal(rng: Generator, shape: tuple[int, int], scale: float, smoothness: float = 1.5) -> Reflectance:
    """Noise of mean 0 and deviation 1, with features of about `scale` cells and finer detail on them."""
    height, width = (fft.next_fast_len(side, real=True) for side in shape)
    squared = (fft.fftfreq(height)[:, None] ** 2 + fft.rfftfreq(width) ** 2 + scale**-2).astype(np.float32)
    waves = rng.standard_normal((*squared.shape, 2), np.float32).view(np.complex64)[..., 0]
    field = fft.irfft2(waves * squared ** np.float32(-smoothness / 2), (height, width))[
        : shape[0], : shape[1]
    ]
    noise: Reflectance = (field - field.mean()) / (field.std() or np.float32(1))
    return noise
