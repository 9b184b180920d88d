"""Weighs each score by how many look-alikes lie around it, as a radar holds its false-alarm rate constant.

The network sees 150 m, so it cannot tell a lone hot speck in a forest from one of a city's hundreds.
"""

import numpy as np

from ..arrays import Floats, Integers, Pixels, Scores

_BLOCK = 8  # pixels; a look-alike counts once for each block that it is in
_TILE = 128
_REACH = 2  # tiles, so the window is 19 km wide
_LEAST_AREA = 256**2  # pixels, so that one speck does not make a small crop into a city
# A block is a whole look-alike at a best score of 0, and none from this. A step would magnify rounding.
_REJECTED = 1e-3
# The chance that a speck is a look-alike grows with their density, from what clean country hides.
_HIDDEN_PER_MEGAPIXEL = 10.0
_LEAST_ODDS, _MOST_ODDS = 1 / 20, 1.5


def weigh(candidates: Pixels, scores: Scores, shape: tuple[int, int]) -> Scores:
    """The scores with their odds raised in clean country, and lowered among look-alikes."""
    if not len(candidates):
        return scores
    density = look_alikes_per_megapixel(candidates, scores, shape)
    odds = np.maximum(_MOST_ODDS / (1 + density / _HIDDEN_PER_MEGAPIXEL), _LEAST_ODDS)
    raised = scores * odds.astype(np.float32)
    return raised / (raised + (1 - scores))


def look_alikes_per_megapixel(candidates: Pixels, scores: Scores, shape: tuple[int, int]) -> Floats:
    """Around each candidate: the blocks that have candidates, all of which the network rejects."""
    rows, columns = np.divmod(candidates, shape[1])
    across = -(-shape[1] // _BLOCK)
    best = np.full(-(-shape[0] // _BLOCK) * across, -1, np.float32)
    np.maximum.at(best, rows // _BLOCK * across + columns // _BLOCK, scores)
    blocks = ((best >= 0) & (best < _REJECTED)).nonzero()[0]

    heights, widths = (np.diff([*range(0, size, _TILE), size]) for size in shape)
    counts = np.zeros((len(heights), len(widths)))
    tiles = tuple(at // (_TILE // _BLOCK) for at in np.divmod(blocks, across))
    np.add.at(counts, tiles, 1 - best[blocks] / _REJECTED)
    areas = np.outer(_window_sums(heights), _window_sums(widths))
    by_tile = 1e6 * _window_sums(_window_sums(counts).T).T / np.maximum(areas, _LEAST_AREA)
    density: Floats = by_tile[rows // _TILE, columns // _TILE]
    return density


def _window_sums(tiles: Floats | Integers) -> Floats:
    """Along the first axis."""
    sums = tiles.astype(float)
    for step in range(1, _REACH + 1):
        sums[step:] += tiles[:-step]
        sums[:-step] += tiles[step:]
    return sums
