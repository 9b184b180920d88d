"""Weighs each score by how many look-alikes lie around it, as a radar holds its false-alarm rate constant.

The network sees 200 m, so it cannot tell a lone hot speck in a forest from one of a city's hundreds.
"""

from functools import lru_cache

import numpy as np

from ..arrays import Floats, Pixels, Scores

_BLOCK = 8  # pixels; a look-alike counts once for each block that it is in
_TILE = 128
_REACH = 2  # tiles, so the window is 19 km wide
_LEAST_AREA = 256**2  # pixels, so that one speck does not make a small crop into a city
# A block is a whole look-alike at a best score of 0, and none from this. A step would magnify rounding.
_REJECTED = 1e-3
_NEUTRAL_PER_MEGAPIXEL, _STEEPNESS = 30.0, 2
_LEAST_ODDS, _MOST_ODDS = 1 / 20, 3.0


def weigh(candidates: Pixels, scores: Scores, shape: tuple[int, int]) -> Scores:
    """The scores with their odds raised in clean country, and lowered among look-alikes."""
    density = look_alikes_per_megapixel(candidates, scores, shape)
    odds = np.clip((np.maximum(density, 1) / _NEUTRAL_PER_MEGAPIXEL) ** -_STEEPNESS, _LEAST_ODDS, _MOST_ODDS)
    raised = scores * odds.astype(np.float32)
    return raised / (raised + (1 - scores))


def look_alikes_per_megapixel(candidates: Pixels, scores: Scores, shape: tuple[int, int]) -> Floats:
    """Around each candidate: the blocks that have candidates, all of which the network rejects."""
    rows, columns = np.divmod(candidates, shape[1])
    across = -(-shape[1] // _BLOCK)
    best = np.full(-(-shape[0] // _BLOCK) * across, -1, np.float32)
    np.maximum.at(best, rows // _BLOCK * across + columns // _BLOCK, scores)
    blocks = ((best >= 0) & (best < _REJECTED)).nonzero()[0]

    (down, heights), (along, widths) = map(_windows, shape)
    counts = np.zeros((len(down), len(along)))
    tiles = tuple(at // (_TILE // _BLOCK) for at in np.divmod(blocks, across))
    np.add.at(counts, tiles, 1 - best[blocks] / _REJECTED)
    by_tile = 1e6 * (down @ counts @ along) / np.maximum(np.outer(heights, widths), _LEAST_AREA)
    density: Floats = by_tile[rows // _TILE, columns // _TILE]
    return density


@lru_cache(maxsize=16)
def _windows(size: int) -> tuple[Floats, Floats]:
    """Along one axis: which tiles are in each tile's window, and how many pixels that is."""
    tiles = np.arange(-(-size // _TILE))
    within = (abs(tiles - tiles[:, None]) <= _REACH).astype(float)
    return within, within @ np.minimum(size - tiles * _TILE, _TILE)
