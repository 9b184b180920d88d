"""The first stage: integer tests on raw counts that keep a few pixels in ten thousand.

It passes every pixel that Schroeder's conditions can accept, saturated and folded pixels, and any
speck whose warmth stands out from the ground close by. Warmth is band 7 less band 6.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..arrays import Counts, Mask, Pixels
from ..cores import STRIP_PIXELS
from ..sensor import FILL, GREEN, NIR, SATURATED, SWIR1, SWIR2, count_of, counts_between

_BATCH_PIXELS = 1 << 16

# Clearly negative reflectance, which only a count that has folded over reaches.
_FOLDED = np.uint16(count_of(-0.02))
# The next five are wider than Schroeder's limits. Unambiguous: r7 > 0.5 and r7 − r5 > 0.3.
_BRIGHT = np.uint16(count_of(0.499))
_OVER_NIR = counts_between(0.299)
# Folded: r6 > 0.8.
_HOT_SWIR1 = np.uint16(count_of(0.799))
# Candidate: r7 > 0.17 and r7 / r6 > 1.6, so that r7 − r6 > 0.0637.
_FAINTEST = np.uint16(count_of(0.09))
_WARM = counts_between(0.063)
# A speck's warmth, and its band 7, must exceed their means over four pixels this far away.
_REACH = 2
_WARMER, _BRIGHTER = counts_between(0.05), counts_between(0.04)
# The pass over every pixel can afford only the two of those that are in its row.
_WARMER_IN_ROW = np.int16(_WARMER)
# NumPy's fast integer minimum needs arrays on both sides.
_WARMEST_BESIDE = np.full(STRIP_PIXELS, _WARM - _WARMER_IN_ROW, np.int16)
_WORD = 8  # flags are searched this many at a time, which is three times as fast


def screen(bands: Counts, witness: int = GREEN) -> Pixels:
    """The pixels worth scoring.

    `witness` is a working band that no fire can fold over. Where it is 0, a 0 in band 6 or 7 is only fill.
    """
    flat = bands.reshape(len(bands), -1)
    kept, places, words, waiting = [], [], [], 0
    for start, flags in _first_look(flat[SWIR1], flat[SWIR2], flat[witness]):
        packed = flags.view(np.uint64)
        raised = (packed != 0).nonzero()[0]
        words.append(packed[raised])
        places.append(raised + start // _WORD)
        waiting += _WORD * len(raised)
        if waiting >= _BATCH_PIXELS or start + STRIP_PIXELS >= flat.shape[1]:
            at = np.concatenate(words).view(np.bool_).nonzero()[0]
            pixels = np.concatenate(places)[at // _WORD] * _WORD + (at & _WORD - 1)
            kept.append(_second_look(flat, pixels, bands.shape[2]))
            places, words, waiting = [], [], 0
    return np.concatenate(kept)


def _first_look(band_6: Counts, band_7: Counts, witness: Counts) -> Iterator[tuple[int, Mask]]:
    """The start of each strip, and flags for its pixels that hold until the next is asked for."""
    size = len(band_7)
    warmths, bars = np.zeros(STRIP_PIXELS + 2 * _REACH, np.int16), np.empty(STRIP_PIXELS, np.int16)
    flags, scratch = np.empty((2, STRIP_PIXELS), np.bool_)
    for start in range(0, size, STRIP_PIXELS):
        stop = min(start + STRIP_PIXELS, size)
        n, low, high = stop - start, max(start - _REACH, 0), min(stop + _REACH, size)
        swir1, swir2, bar, hot, also = (
            band_6[start:stop],
            band_7[start:stop],
            bars[:n],
            flags[:n],
            scratch[:n],
        )
        # This wraps past 0.65, where a pixel is bright or folded and so passes below.
        filled = warmths[low - start + _REACH : high - start + _REACH]
        np.subtract(band_7[low:high], band_6[low:high], filled.view(np.uint16))
        if stop == size:
            warmths[n + _REACH :], flags[n:] = 0, False
        np.maximum(warmths[:n], warmths[2 * _REACH : n + 2 * _REACH], out=bar)
        np.minimum(bar, _WARMEST_BESIDE[:n], out=bar)
        bar += _WARMER_IN_ROW
        np.greater(warmths[_REACH : n + _REACH], bar, hot)
        # A search costs less than a test of each pixel, and often shows that none is needed.
        if swir2[swir2.argmax()] > _BRIGHT:
            hot |= np.greater(swir2, _BRIGHT, also)
        if swir1[swir1.argmax()] > _HOT_SWIR1:
            hot |= np.greater(swir1, _HOT_SWIR1, also)
        if min(swir1[swir1.argmin()], swir2[swir2.argmin()]) < _FOLDED:
            np.less(np.minimum(swir1, swir2, out=bar.view(np.uint16)), _FOLDED, also)
            also &= witness[start:stop] != FILL
            hot |= also
        yield start, flags


def _second_look(flat: Counts, pixels: Pixels, width: int) -> Pixels:
    """Drops cloud, desert, cold burn scars and the edges of fields, which are not much like fire."""
    swir1, swir2 = (flat[band].take(pixels).astype(np.int32) for band in (SWIR1, SWIR2))
    warmth = swir2 - swir1
    kept = (warmth > _WARM) & (swir2 > _FAINTEST)
    kept |= (swir1 > _HOT_SWIR1) | (swir2 == SATURATED) | (np.minimum(swir1, swir2) < _FOLDED)
    bright = (~kept & (swir2 > _BRIGHT)).nonzero()[0]
    kept[bright] = swir2[bright] - flat[NIR].take(pixels[bright]) > _OVER_NIR
    weak = (~kept & (swir2 <= _BRIGHT)).nonzero()[0]
    kept[weak] = _specks(flat, pixels[weak], swir2[weak], warmth[weak], width)
    return pixels.compress(kept)


def _specks(
    flat: Counts, pixels: Pixels, swir2: NDArray[np.int32], warmth: NDArray[np.int32], width: int
) -> Mask:
    """Whether each pixel stands out, and is the warmest of its speck: one pixel is enough to find a fire."""

    def around(places: Pixels, reach: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        # At a frame's side a neighbour wraps to the other side, which is as good a background as any.
        near = places + reach * np.array([[-width], [-1], [1], [width]])
        band_7 = flat[SWIR2].take(near, mode="clip").astype(np.int32)
        return band_7, band_7 - flat[SWIR1].take(near, mode="clip")

    far_swir2, far_warmth = around(pixels, _REACH)
    specks: Mask = (4 * (warmth - _WARMER) > far_warmth.sum(axis=0)) & (
        4 * (swir2 - _BRIGHTER) > far_swir2.sum(axis=0)
    )
    specks[specks] = warmth[specks] >= around(pixels[specks], 1)[1].max(axis=0)
    return specks
