"""The array types that pass between steps."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.uint16]
Reflectance = NDArray[np.float32]
Scores = NDArray[np.float32]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Integers = NDArray[np.intp]
Pixels = NDArray[np.intp]
"""A sparse set of pixels: `row * width + column`, ascending."""


def find(pixels: Pixels, wanted: Integers) -> tuple[Integers, Mask]:
    """Where each of `wanted` stands in the non-empty `pixels`, and whether it is there at all."""
    places = np.minimum(np.searchsorted(pixels, wanted), len(pixels) - 1)
    return places, pixels[places] == wanted


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """`arange(start, start + length)` for each pair, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
