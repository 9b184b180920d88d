"""The published daytime algorithms for Landsat 8, each from a frame to a fire mask.

Schroeder et al. 2016, Remote Sensing of Environment 185; Murphy et al. 2016, ibid. 177;
Kumar and Roy 2018, International Journal of Digital Earth 11.
"""

from collections.abc import Callable, Iterable
from math import radians, sin

import numpy as np
from scipy import ndimage

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Floats, Integers, Mask, Reflectance
from emberwatch_flightsw.sensor import ASSUMED_SUN_DEG, FILL, LEVEL_1, SATURATED, SWIR1, count_of

_WIDEST_REACH = 30  # a window of 61 × 61


def schroeder(frame: Frame, within: Mask | bool = True) -> Mask:
    """The "Schroeder conditions", for the pixels `within`. Band 2 stands in for a missing band 1."""
    r1, r2, r3, r4, r5, r6, r7 = _reflectance(frame, 1.0)
    r75, imaged = _ratio(r7, r5), _imaged(frame)
    unambiguous = (r75 > 2.5) & (r7 - r5 > 0.3) & (r7 > 0.5)
    unambiguous |= (r6 > 0.8) & (r1 < 0.2) & ((r5 > 0.4) | (r7 < 0.1))
    candidates = (r75 > 1.8) & (r7 - r5 > 0.17) & (_ratio(r7, r6) > 1.6) & ~unambiguous & within
    water = (r4 > r5) & (r5 > r6) & (r6 > r7) & (r1 - r7 < 0.2)
    water &= (r3 > r2) | ((r1 > r2) & (r2 > r3) & (r3 > r4))
    background = imaged & (r7 > 0) & ~water & ~unambiguous
    return imaged & within & (unambiguous | _stand_out(candidates, background, r75, r7, [_WIDEST_REACH], 0.0))


def murphy(frame: Frame) -> Mask:
    *_, r5, r6, r7 = _reflectance(frame, _sun(frame))
    imaged = _imaged(frame)
    fire = imaged & (_ratio(r7, r6) >= 1.4) & (_ratio(r7, r5) >= 1.4) & (r7 >= 0.15)
    hot = ((_ratio(r6, r5) >= 2) & (r6 >= 0.5)) | (frame.counts[SWIR1:] == SATURATED).any(axis=0)
    grown: Mask = fire | (imaged & hot & _neighbours(fire))
    return grown


def kumar_roy(frame: Frame) -> Mask:
    _, r2, r3, r4, r5, r6, r7 = _reflectance(frame, _sun(frame))
    land = _imaged(frame) & ~((r2 > r3) & (r3 > r4) & (r4 > r5))
    unambiguous = land & (r4 <= 0.53 * r7 - 0.214)
    unambiguous |= land & _neighbours(unambiguous) & (r4 <= 0.35 * r6 - 0.044)
    candidates = land & ~unambiguous & ((r4 <= 0.53 * r7 - 0.125) | (r6 <= 1.08 * r7 - 0.048))
    background = land & (r7 > 0) & ~unambiguous & ~candidates
    reaches = range(2, _WIDEST_REACH + 1)
    return unambiguous | _stand_out(candidates, background, _ratio(r7, r5), r7, reaches, 0.25)


ALGORITHMS: dict[str, Callable[[Frame], Mask]] = {
    "Schroeder": schroeder,
    "Murphy": murphy,
    "Kumar–Roy": kumar_roy,
}


def _sun(frame: Frame) -> float:
    elevation_deg = frame.sun_elevation_deg or ASSUMED_SUN_DEG
    return sin(radians(elevation_deg)) if elevation_deg > 0 else 1.0


def _reflectance(frame: Frame, sun: float) -> list[Reflectance]:
    """Bands 1–7. Subtracting first makes a reflectance of zero exact, which the ratios need."""
    gain, zero = np.float32(LEVEL_1.gain / sun), np.float32(count_of(0))
    bands = [(band - zero) * gain for band in frame.counts]
    return bands[:1] * (7 - len(bands)) + bands


def _imaged(frame: Frame) -> Mask:
    """Bands 6 and 7 are left out, since they can fold over to 0."""
    imaged: Mask = frame.bands[:SWIR1].min(axis=0) != FILL
    return imaged


def _ratio(above: Reflectance, below: Reflectance) -> Reflectance:
    ratio: Reflectance = np.divide(above, below, out=np.zeros_like(above), where=below > 0)
    return ratio


def _neighbours(mask: Mask) -> Mask:
    grown: Mask = ndimage.maximum_filter(mask, 3) if mask.any() else mask
    return grown


def _stand_out(
    candidates: Mask,
    background: Mask,
    r75: Reflectance,
    r7: Reflectance,
    reaches: Iterable[int],
    least_share: float,
) -> Mask:
    """The context test, in the first window whose share of background is enough."""
    kept = np.zeros_like(candidates)
    rows, columns = candidates.nonzero()
    if not len(rows):
        return kept
    sums = np.zeros((5, kept.shape[0] + 1, kept.shape[1] + 1))
    sums[0, 1:, 1:], sums[1, 1:, 1:], sums[2, 1:, 1:] = background, r75 * background, r7 * background
    np.square(sums[1:3], out=sums[3:])
    np.cumsum(np.cumsum(sums, axis=2, out=sums), axis=1, out=sums)
    for reach in reaches:
        totals, size = _window_totals(sums, rows, columns, reach)
        enough = (totals[0] >= least_share * size) & (totals[0] > 0)
        mean, mean_square = (moment[:, enough] / totals[0, enough] for moment in (totals[1:3], totals[3:]))
        bar = mean + np.maximum(3 * np.sqrt(np.maximum(mean_square - mean**2, 0)), [[0.8], [0.08]])
        place = rows[enough], columns[enough]
        kept[place] = (r75[place] > bar[0]) & (r7[place] > bar[1])
        rows, columns = rows[~enough], columns[~enough]
    return kept


def _window_totals(sums: Floats, rows: Integers, columns: Integers, reach: int) -> tuple[Floats, Integers]:
    top, bottom = np.maximum(rows - reach, 0), np.minimum(rows + reach + 1, sums.shape[1] - 1)
    left, right = np.maximum(columns - reach, 0), np.minimum(columns + reach + 1, sums.shape[2] - 1)
    totals = sums[:, bottom, right] - sums[:, top, right] - sums[:, bottom, left] + sums[:, top, left]
    return totals, (bottom - top) * (right - left)
