"""Arithmetic on whole bands, several times faster than SciPy's general filters."""

from math import exp, floor

import numpy as np

from emberwatch_flightsw.arrays import Mask, Reflectance
from emberwatch_flightsw.cores import STRIP_PIXELS


def strips(shape: tuple[int, ...]) -> list[slice]:
    """Ranges of rows that stay in cache."""
    step = max(STRIP_PIXELS // 2 // shape[1], 1)
    return [slice(top, min(top + step, shape[0])) for top in range(0, shape[0], step)]


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The smallest window that holds all of a mask, or the whole of an empty one."""
    used = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    rows, columns = (slice(along[0], along[-1] + 1) if len(along) else slice(None) for along in used)
    return rows, columns


def blur(padded: Reflectance, sigma_px: float) -> Reflectance:
    """A 3 × 3 Gaussian. The result is without the outermost pixels."""
    side = exp(-0.5 / sigma_px**2)
    down = (padded[:-2] + padded[2:]) * side + padded[1:-1]
    return ((down[:, :-2] + down[:, 2:]) * side + down[:, 1:-1]) * (1 + 2 * side) ** -2


def shift(padded: Reflectance, margin: int, down_px: float, across_px: float) -> Reflectance:
    """Moved bilinearly by less than `margin` pixels. The result is without that margin."""
    height, width = (size - 2 * margin for size in padded.shape)
    top, left = floor(margin - down_px), floor(margin - across_px)
    near = padded[top : top + height + 1, left : left + width + 1]
    rows = near[:-1] + (near[1:] - near[:-1]) * (margin - down_px - top)
    return rows[:, :-1] + (rows[:, 1:] - rows[:, :-1]) * (margin - across_px - left)
