"""Tells a count of 0 that has folded over in a fire from one that is missing data."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Counts, Integers, Pixels, Scores, find
from ..sensor import NIR, SWIR1, count_of, counts_between
from .runs import Runs
from .screen import is_fill


@dataclass(frozen=True)
class Folds:
    """Pixels whose band 6 or 7 reads 0 because it is past saturation."""

    pixels: Pixels
    patches: Integers
    """For each pixel, the label of the connected patch that it is in."""

    def spread(self, candidates: Pixels, scores: Scores, shape: tuple[int, int]) -> Scores:
        """Gives every pixel of a patch the best score in or beside it: no network sees across a wide one."""
        if not len(self.pixels):
            return scores
        best = np.zeros(self.patches.max() + 1, np.float32)
        for near in _neighbourhood(self.pixels, shape):
            places, scored = find(candidates, near)
            np.maximum.at(best, self.patches[scored], scores[places[scored]])
        spread = scores.copy()
        spread[np.searchsorted(candidates, self.pixels)] = best[self.patches]
        return spread


def find_folds(bands: Counts, zeros: Pixels) -> Folds:
    """Of the `zeros` of bands 6 and 7, the patches that touch heat and do not join the scene's fill."""
    if not len(zeros):
        return Folds(zeros, zeros)
    flat, (height, width) = bands.reshape(len(bands), -1), bands.shape[1:]
    by_heat, by_fill, by_data = np.zeros((3, len(zeros)), np.bool_)
    for near in _neighbourhood(zeros, (height, width)):
        counts = flat.take(near, axis=1)
        by_fill |= is_fill(counts)
        by_data |= counts[SWIR1:].all(axis=0)
        nir, swir1, swir2 = counts[NIR:].astype(np.int32)
        by_heat |= (swir2 > count_of(0.2)) & (swir1 > 0) & (swir2 - swir1 > counts_between(0.05))
        by_heat |= (swir2 > count_of(0.5)) & (swir2 - nir > counts_between(0.2))
        by_heat |= (swir1 > count_of(0.6)) & (swir1 - nir > counts_between(0.3))
    runs = Runs.of(zeros, width)
    patches = np.repeat(runs.groups(reach=1), runs.lengths)
    rows, columns = np.divmod(zeros, width)
    on_border = (rows == 0) | (rows == height - 1) | (columns == 0) | (columns == width - 1)
    heat, fill, rim, border = (np.bincount(patches, flag) for flag in (by_heat, by_fill, by_data, on_border))
    # A patch that leaves the frame may be a dropped line or join fill out of sight, so a touch is not enough.
    folded = ((heat > 0) & (fill == 0) & ((border == 0) | (2 * heat >= rim)))[patches]
    return Folds(zeros[folded], patches[folded])


def _neighbourhood(pixels: Pixels, shape: tuple[int, int]) -> Iterator[Integers]:
    """The pixels themselves and their eight neighbours, held inside the frame."""
    rows, columns = np.divmod(pixels, shape[1])
    sideways = [np.clip(columns + step, 0, shape[1] - 1) for step in (-1, 0, 1)]
    for step in (-1, 0, 1):
        row_starts = np.clip(rows + step, 0, shape[0] - 1) * shape[1]
        yield from (row_starts + column for column in sideways)
