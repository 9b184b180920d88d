"""Traces groups of pixels along their edges into valid polygons in WGS 84."""

from typing import TypeAlias

import numpy as np
import shapely
from shapely import affinity

from ..arrays import Integers
from ..grid import Placement
from .runs import Runs

Outline: TypeAlias = shapely.Polygon | shapely.MultiPolygon
DECIMALS = 7  # of a degree: a centimetre


def trace_outlines(runs: Runs, fires: Integers, grid: Placement) -> list[Outline]:
    """One outline for each label in `fires`, wound and split at the antimeridian as RFC 7946 asks."""
    parts = runs.groups(reach=0)
    rows, columns, ring_ends, ring_runs = _rings(runs, parts, np.lexsort((parts, fires)))
    lonlat = np.round(np.column_stack(grid.lonlat(rows, columns)), DECIMALS)
    # A part's first ring starts at its top left pixel, so it is the shell and the rest are holes.
    shells = np.diff(parts[ring_runs], prepend=-1).nonzero()[0]
    first_parts = np.diff(fires[ring_runs[shells]], prepend=-1).nonzero()[0]
    offsets = ring_ends, np.append(shells, len(ring_runs)), np.append(first_parts, len(shells))
    outlines = shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, lonlat, offsets)
    single = np.diff(offsets[2]) == 1
    outlines[single] = shapely.get_geometry(outlines[single], 0)
    west, _, east, _ = shapely.bounds(outlines).T
    for wrapped in (east - west > 180).nonzero()[0]:
        outlines[wrapped] = split_at_antimeridian(outlines[wrapped])
    return list(shapely.orient_polygons(outlines))


def _rings(runs: Runs, parts: Integers, order: Integers) -> tuple[Integers, Integers, Integers, Integers]:
    """The corners of closed rings, the offsets between rings, and a run on each, by `order` of runs.

    Edge i < n is the left side of run i, walked downwards; edge n + i is its right side, walked upwards.
    """
    n = len(parts)
    x = np.concatenate([runs.starts, runs.stops])
    tail_y, head_y = np.concatenate([runs.rows, runs.rows + 1]), np.concatenate([runs.rows + 1, runs.rows])
    # Along each line between two rows, the ends of the edges pair up from left to right.
    corner = np.concatenate([tail_y, head_y]) * (x.max() + 1) + np.tile(x, 2)
    is_left = np.arange(4 * n) % (2 * n) < n
    ends = np.argsort(2 * corner + is_left, kind="stable")
    # Where a part meets itself at a corner, turn the other way: a ring must not touch itself.
    shared = (corner[ends[1:]] == corner[ends[:-1]]).nonzero()[0]
    pinch = shared[(shared % 2 == 1) & (parts[ends[shared] % n] == parts[ends[shared + 1] % n])]
    ends[pinch], ends[pinch + 1] = ends[pinch + 1], ends[pinch]
    following = np.empty(2 * n, np.intp)
    following[np.maximum(ends[::2], ends[1::2]) - 2 * n] = np.minimum(ends[::2], ends[1::2])

    walk: list[int] = []
    first_steps, unwalked = [], following.tolist()
    for edge in order.tolist():
        if unwalked[edge] >= 0:
            first_steps.append(len(walk))
            while (successor := unwalked[edge]) >= 0:
                walk.append(edge)
                unwalked[edge], edge = -1, successor
    edges = np.array(walk)
    turns = x[edges] != x[following[edges]]
    turning = edges[turns]
    rows, columns = (
        np.repeat(head_y[turning], 2),
        np.column_stack([x[turning], x[following[turning]]]).ravel(),
    )
    bounds = 2 * np.append(0, np.cumsum(turns))[[*first_steps, len(walk)]]
    closed = np.insert(np.arange(len(rows)), bounds[1:], bounds[:-1])
    return rows[closed], columns[closed], bounds + np.arange(len(bounds)), edges[first_steps]


def split_at_antimeridian(outline: Outline) -> Outline:
    whole = shapely.transform(outline, lambda points: np.column_stack([points[:, 0] % 360, points[:, 1]]))
    whole = shapely.make_valid(whole)
    west = whole.intersection(shapely.box(0, -90, 180, 90))
    east = affinity.translate(whole.intersection(shapely.box(180, -90, 360, 90)), xoff=-360)
    pieces = shapely.get_parts(shapely.get_parts([west, east]))
    return shapely.MultiPolygon([piece for piece in pieces if piece.area > 0])
