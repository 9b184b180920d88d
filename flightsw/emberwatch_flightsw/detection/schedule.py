"""Chooses how to run the network: a chip for each candidate, or whole tiles where they crowd."""

import numpy as np

from ..arrays import Integers, Scores
from .network import Network
from .view import View

_TILE = 64
CROWD = 300
"""Candidates in a tile from which one run over the tile is cheaper than a chip for each."""
_SLAB = 1 << 20  # candidates planned at once, which bounds the memory


def score(view: View, network: Network, crowd: int = CROWD) -> Scores:
    """The network's score for each of the view's candidates. `crowd` changes the time, never the scores."""
    scores = np.empty(len(view.candidates), np.float32)
    width = view.bands.shape[2]
    tiles_across = -(-width // _TILE)
    for start in range(0, len(scores), _SLAB):
        rows, columns = np.divmod(view.candidates[start : start + _SLAB], width)
        tiles = rows // _TILE * tiles_across + columns // _TILE
        crowded = np.bincount(tiles) >= max(crowd, 1)
        dense, slab = crowded[tiles], scores[start : start + _SLAB]
        slab[~dense] = _run(view, network, rows[~dense], columns[~dense], 1).ravel()
        if crowded.any():
            down, across = np.divmod(crowded.nonzero()[0], tiles_across)
            maps = _run(view, network, down * _TILE, across * _TILE, _TILE)
            slab[dense] = maps[
                np.cumsum(crowded)[tiles[dense]] - 1, rows[dense] % _TILE, columns[dense] % _TILE
            ]
    return scores


def _run(view: View, network: Network, tops: Integers, lefts: Integers, side: int) -> Scores:
    halo = network.halo
    maps = np.empty((len(tops), side, side), np.float32)
    step = network.batch_size(side + 2 * halo)
    for start in range(0, len(tops), step):
        batch = slice(start, start + step)
        maps[batch] = network.run(view.chips(tops[batch] - halo, lefts[batch] - halo, side + 2 * halo))
    return maps
