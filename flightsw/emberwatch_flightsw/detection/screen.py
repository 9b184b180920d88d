"""The first stage: integer tests on raw counts that keep a few pixels in ten thousand.

It passes every pixel that Schroeder's conditions can accept, saturated and folded pixels, and
any pixel whose band 7 exceeds band 6 by more than it does close by.
"""

import numpy as np

from ..arrays import Counts, Pixels
from ..cores import STRIP_PIXELS
from ..sensor import FILL, GREEN, NIR, SATURATED, SWIR1, SWIR2, count_of, counts_between

_BATCH_PIXELS = 1 << 15

# The network is not asked about a band 7 fainter than this.
_FAINTEST = np.uint16(count_of(0.09))
# Clearly negative reflectance, which only a count that has folded over reaches.
_FOLDED = np.uint16(count_of(-0.02))
# The next four are a little wider than Schroeder's limits. Unambiguous: r7 > 0.5 and r7 − r5 > 0.3.
_BRIGHT = np.uint16(count_of(0.499))
_OVER_NIR = counts_between(0.299)
# Folded: r6 > 0.8.
_HOT_SWIR1 = np.uint16(count_of(0.799))
# Candidate: r7 > 0.17 and r7 / r6 > 1.6, so that r7 − r6 > 0.0637.
_OVER_SWIR1 = counts_between(0.063)
# A weaker pixel must stand out from the mean of four pixels this far away, as a cold burn scar does not.
_CONTRAST = counts_between(0.06)
_CONTRAST_REACH = 2
# NumPy's fast integer maximum and minimum need arrays on both sides.
_FAINTEST_STRIP, _BRIGHT_STRIP = np.full(STRIP_PIXELS, _FAINTEST), np.full(STRIP_PIXELS, _BRIGHT)


def screen(bands: Counts, witness: int = GREEN) -> Pixels:
    """The pixels worth scoring.

    `witness` is a working band that no fire can fold over. Where it is 0, a 0 in band 6 or 7 is only fill.
    """
    flat = bands.reshape(len(bands), -1)
    size, width = flat.shape[1], bands.shape[2]
    scratch, passed = np.empty_like(_FAINTEST_STRIP), np.empty(STRIP_PIXELS, np.bool_)
    kept, batch, waiting = [], [], 0
    for start in range(0, size, STRIP_PIXELS):
        n = min(STRIP_PIXELS, size - start)
        strip, bar = flat[:, start : start + n], scratch[:n]
        swir1, swir2 = strip[SWIR1], strip[SWIR2]
        np.minimum(np.maximum(swir1, _FAINTEST_STRIP[:n], out=bar), _BRIGHT_STRIP[:n], out=bar)
        hot = np.greater(swir2, bar, out=passed[:n])
        # A reduction costs less than a test of each pixel, and often shows that none is needed.
        if swir1.max() > _HOT_SWIR1:
            hot |= swir1 > _HOT_SWIR1
        if min(swir1.min(), swir2.min()) < _FOLDED:
            hot |= (np.minimum(swir1, swir2, out=bar) < _FOLDED) & (strip[witness] != FILL)
        batch.append(hot.nonzero()[0] + start)
        waiting += len(batch[-1])
        if waiting >= _BATCH_PIXELS or start + n == size:
            kept.append(_second_look(flat, np.concatenate(batch), width))
            batch, waiting = [], 0
    return np.concatenate(kept)


def _second_look(flat: Counts, pixels: Pixels, width: int) -> Pixels:
    """Drops cloud, desert and cold burn scars, which are bright but not much like fire."""
    nir, swir1, swir2 = (flat[band].take(pixels).astype(np.int32) for band in (NIR, SWIR1, SWIR2))
    kept = (
        ((swir2 - swir1 > _OVER_SWIR1) & (swir2 > _FAINTEST))
        | (swir2 - nir > _OVER_NIR)
        | (swir1 > _HOT_SWIR1)
        | (swir2 == SATURATED)
        | (np.minimum(swir1, swir2) < _FOLDED)
    )
    weak = (~kept & (swir2 > swir1)).nonzero()[0]
    # At a frame's side a neighbour wraps to the other side, which is as good a background as any.
    around = pixels[weak] + _CONTRAST_REACH * np.array([[-width], [-1], [1], [width]])
    background = flat[SWIR2].take(around, mode="wrap").astype(np.int32) - flat[SWIR1].take(
        around, mode="wrap"
    )
    kept[weak] = 4 * (swir2[weak] - swir1[weak]) - background.sum(axis=0) > 4 * _CONTRAST
    return pixels.compress(kept)
