"""Holds a mask and its alerts against the pixels that really burn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from emberwatch_flightsw import Alert, Grid
from emberwatch_flightsw.arrays import Floats, Integers, Mask
from emberwatch_flightsw.detection.alerts import REACH
from emberwatch_flightsw.detection.runs import Runs
from emberwatch_flightsw.grid import WGS84

ON_FIRE_PX = 1.5
"""A fire counts as found only by a pixel on it or beside it."""

Footprint = tuple[Integers, Integers]
"""The rows and columns of one fire's burning pixels."""


@dataclass(frozen=True)
class Match:
    """Arrays have a value for each fire. Distances are between pixel centres, and -1 with no mask pixel."""

    found: Mask
    overshoot_px: Floats
    """To its farthest mask pixel."""
    overshoot_m: Floats
    """The same on the ellipsoid."""
    position_m: Floats
    """To its farthest alert, on the ellipsoid."""
    strays: list[tuple[int, int]]
    """A pixel of each group that is near no fire, and of each alert that is off the mask."""


def match(
    mask: Mask,
    alerts: Sequence[Alert],
    grid: Grid,
    fires: Sequence[Footprint],
    belong_px: float,
    before: Mask | None = None,
) -> Match:
    """A group of mask pixels that comes nearer to a fire than `belong_px` belongs to it, with all its pixels.

    What was flagged `before` the fires were lit does not find them, and nor does a group with no alert.
    """
    rows, columns, groups = groups_of(mask)
    baseless = [(alert.row, alert.column) for alert in alerts if not mask[alert.row, alert.column]]
    found, worst = np.zeros(len(fires), np.bool_), np.full((3, len(fires)), -1.0)
    belongs = np.zeros(len(rows), np.bool_)
    if len(fires) and len(rows):
        burning = np.concatenate([np.column_stack(fire) for fire in fires])
        owners = np.repeat(np.arange(len(fires)), [len(fire[0]) for fire in fires])
        distance, nearest = KDTree(burning).query(np.column_stack([rows, columns]))
        owner, belongs = owners[nearest], np.isin(groups, groups[distance < belong_px])
        true_place = np.array(grid.lonlat(*(burning[nearest].T + 0.5)))
        metres = _metres_apart(true_place, np.array(grid.lonlat(rows + 0.5, columns + 0.5)))
        np.maximum.at(worst[0], owner[belongs], distance[belongs])
        np.maximum.at(worst[1], owner[belongs], metres[belongs])

        alerts = [alert for alert in alerts if mask[alert.row, alert.column]]
        width = mask.shape[1]
        at = np.searchsorted(rows * width + columns, [alert.row * width + alert.column for alert in alerts])
        given = np.array([[alert.longitude for alert in alerts], [alert.latitude for alert in alerts]])
        errors_m = _metres_apart(true_place[:, at], given)
        np.maximum.at(worst[2], owner[at][belongs[at]], errors_m[belongs[at]])
        finding = (distance <= ON_FIRE_PX) & np.isin(groups, groups[at])
        found[owner[finding if before is None else finding & ~before[rows, columns]]] = True
    first = np.unique(groups, return_index=True)[1]
    first = first[~belongs[first]]
    strays = list(zip(rows[first].tolist(), columns[first].tolist(), strict=True))
    return Match(found, worst[0], worst[1], worst[2], strays + baseless)


def _metres_apart(one: Floats, other: Floats) -> Floats:
    """Each holds longitudes, then latitudes. A place that is not on the Earth is as far as any can be."""
    metres = np.asarray(WGS84.inv(one[0], one[1], other[0], other[1])[2])
    return np.where(np.isnan(metres), np.pi * WGS84.a, metres)


def groups_of(mask: Mask) -> tuple[Integers, Integers, Integers]:
    """The row, column and group of each pixel, grouped as the detector groups its own."""
    pixels = np.flatnonzero(mask)
    if not len(pixels):
        return pixels, pixels, pixels
    runs = Runs.of(pixels, mask.shape[1])
    return *np.divmod(pixels, mask.shape[1]), np.repeat(runs.groups(REACH), runs.lengths)


def count_groups(mask: Mask) -> int:
    return len(np.unique(groups_of(mask)[2]))
