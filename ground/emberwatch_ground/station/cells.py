"""Which alerts are linked.

The ground is cut into cubes of 100 m. Two alerts are linked if they have pixels in cubes at most 600 m apart,
within the rejoin time, and both are real or both simulated.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row

import numpy as np

from emberwatch_flightsw.arrays import Floats, Integers
from emberwatch_flightsw.grid import unit_vectors
from emberwatch_flightsw.link.footprints import Footprint, Footprints

from .areas import EARTH_RADIUS_M
from .clock import MICROSECONDS

Cell = tuple[int, int, int]
CELL_M = 100
_REACH = 6
"""In cubes. Rounding to a cube can add 173 m, which leaves twice the 200 m by which an alert may be out."""
_HOUR_US = 3600 * MICROSECONDS
_LAST_HOUR = 2**31 - 1

_SPANS = """
    FROM cells CROSS JOIN alerts ON alerts.id = cells.alert
    WHERE hour <= :hour + :rejoin AND hour_end > :hour - :rejoin AND simulated = :simulated
"""
_HERE = f"""SELECT cells.id, hour, hour_end, incident {_SPANS}
    AND x <= :x AND x_end >= :x + 1 AND y <= :y AND y_end >= :y + 1 AND z <= :z AND z_end >= :z + 1"""
_NEAR = f"""SELECT DISTINCT incident {_SPANS} AND hour >= :starts_from AND hour_end <= :ends_by
    AND x <= :x + {_REACH} AND x_end > :x - {_REACH} AND y <= :y + {_REACH} AND y_end > :y - {_REACH}
    AND z <= :z + {_REACH} AND z_end > :z - {_REACH}
    AND (x - :x) * (x - :x) + (y - :y) * (y - :y) + (z - :z) * (z - :z) <= {_REACH**2}"""


@dataclass(frozen=True)
class Ground:
    """Points that burn, each with the place of its alert in `alerts`. Each alert's points are together."""

    alerts: Sequence[int]
    owners: Integers
    lonlat: Floats

    def by_alert(self) -> Iterator[tuple[int, set[Cell], Floats]]:
        cells = np.floor(unit_vectors(*self.lonlat.T) * (EARTH_RADIUS_M / CELL_M)).astype(int)
        ends = np.searchsorted(self.owners, np.arange(len(self.alerts) + 1)).tolist()
        for alert, start, stop in zip(self.alerts, ends, ends[1:], strict=False):
            own = cells[start:stop]
            own = np.unique(own, axis=0) if len(own) > 1000 else own
            yield alert, set(map(tuple, own.tolist())), self.lonlat[start:stop]


def grounds_of(alerts: Sequence[Row]) -> Iterator[Ground]:
    """Of rows from `records.ALERTS`."""
    points = {
        alert["id"]: (alert["longitude"], alert["latitude"]) for alert in alerts if not alert["outline"]
    }
    return grounds(points, {a["id"]: Footprint.decode(a["outline"]) for a in alerts if a["outline"]})


def grounds(points: Mapping[int, tuple[float, float]], outlines: Mapping[int, Footprint]) -> Iterator[Ground]:
    if points:
        yield Ground([*points], np.arange(len(points)), np.array([*points.values()]))
    if outlines:
        owners, longitudes, latitudes = Footprints([*outlines.values()]).samples()
        yield Ground([*outlines], owners, np.column_stack([longitudes, latitudes]))


def burn(db: Connection, cell: Cell, alert: Row, rejoin: int) -> list[int]:
    """Records that a cube burns, and returns the incidents that this links within `rejoin` hours.

    A cube keeps one span for as long as it goes on burning, so the cost does not grow with its history.
    """
    (x, y, z), hour = cell, alert["acquired"] // _HOUR_US
    place = {"x": x, "y": y, "z": z, "hour": hour, "rejoin": rejoin, "simulated": alert["simulated"]}
    spans = db.execute(_HERE, place).fetchall()
    for _, first, end, incident in spans:
        if first <= hour < end:
            return [incident]  # whatever is near has been linked to this span already
    unlinked = {"starts_from": -_LAST_HOUR, "ends_by": _LAST_HOUR}
    if spans:
        span, first, end, _ = spans[0]
        hours = min(first, hour), max(end, hour + 1)
        db.execute("UPDATE cells SET hour = ?, hour_end = ? WHERE id = ?", (*hours, span))
        # Only what the span did not reach before can be new to it.
        unlinked |= {"ends_by": first - rejoin} if hour < first else {"starts_from": end + rejoin}
    else:
        box = x, x + 1, y, y + 1, z, z + 1, hour, hour + 1
        db.execute("INSERT INTO cells VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*box, alert["id"]))
    return [row["incident"] for row in (*spans, *db.execute(_NEAR, place | unlinked))]
