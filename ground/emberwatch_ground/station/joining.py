"""Joins alerts into incidents.

The ground is cut into cubes of 100 m. Two alerts are linked if they have pixels in cubes at most 600 m apart,
within the rejoin time, and both are real or both simulated. An incident is a connected set of links, so it
does not depend on the order of arrival. An outline only adds pixels to its alert, so no incident ever splits.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import pi, sqrt
from sqlite3 import Connection, Row

import numpy as np
import shapely

from emberwatch_flightsw.arrays import Floats, Integers
from emberwatch_flightsw.grid import unit_vectors
from emberwatch_flightsw.link.footprints import Footprint, Footprints

from .areas import EARTH_RADIUS_M
from .clock import MICROSECONDS, now_us, steady_s
from .places import Places
from .standing import Standing

CELL_M = 100
_REACH = 6
"""In cubes. Rounding to a cube can add 173 m, which leaves twice the 200 m by which an alert may be out."""
_HOUR_US = 3600 * MICROSECONDS
_LAST_HOUR = 2**31 - 1
PASS_US = 600 * MICROSECONDS
"""Alerts this close in time are of one pass."""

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


def join(db: Connection, burning: Iterable[Ground], rejoin_days: float) -> None:
    joiner = _Joiner(db, round(24 * rejoin_days))
    for ground in burning:
        cells = np.floor(unit_vectors(*ground.lonlat.T) * (EARTH_RADIUS_M / CELL_M)).astype(int)
        ends = np.searchsorted(ground.owners, np.arange(len(ground.alerts) + 1)).tolist()
        for alert, start, stop in zip(ground.alerts, ends, ends[1:], strict=False):
            own = cells[start:stop]
            own = np.unique(own, axis=0) if len(own) > 1000 else own
            joiner.add(alert, set(map(tuple, own.tolist())), ground.lonlat[start:stop])
    for incident, points in joiner.new_points.items():
        _summarise(db, incident, np.concatenate(points))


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
        owners, _, _, longitudes, latitudes = Footprints([*outlines.values()]).pixels()
        yield Ground([*outlines], owners, np.column_stack([longitudes, latitudes]))


class _Joiner:
    def __init__(self, db: Connection, rejoin_hours: int) -> None:
        self._db, self._rejoin_hours, self._places = db, rejoin_hours, Places(db)
        self.new_points: defaultdict[int, list[Floats]] = defaultdict(list)

    def add(self, number: int, cells: set[tuple[int, int, int]], points: Floats) -> None:
        """An alert in a known hot place joins only others there, until its outline outgrows the place."""
        db = self._db
        alert = db.execute("SELECT * FROM alerts WHERE id = ?", [number]).fetchone()
        own, left, place, simulated = alert["incident"], None, None, alert["simulated"]
        if own is None or alert["place"]:
            margin_m = sqrt(alert["area_m2"] / pi) if len(points) == 1 else 0
            place = self._places.holding(points, margin_m, simulated)
        if alert["place"] and not place:
            own, left = None, own
        linked = {own}
        if not place:
            for cell in cells:
                linked.update(self._burn(cell, alert["acquired"] // _HOUR_US, simulated, number))
        elif own is None:
            query = "SELECT max(id) FROM incidents WHERE place = ? AND standing = ? AND merged_into IS NULL"
            linked.add(db.execute(query, (place, Standing.HOT_PLACE)).fetchone()[0])
        linked -= {None, left}
        if not linked:
            query = "INSERT INTO incidents (simulated, received, place) VALUES (?, ?, ?)"
            linked.add(db.execute(query, (simulated, now_us(), place)).lastrowid)
        incident = self._merge(linked) if len(linked) > 1 else linked.pop()
        standing = alert["standing"]
        if own is None:
            if standing != Standing.CONFIRMED:
                standing = Standing.HOT_PLACE if place else Standing[alert["tier"].upper()]
            query = "UPDATE alerts SET incident = ?, place = ?, standing = ? WHERE id = ?"
            db.execute(query, (incident, place, standing, number))
        release = alert["release"] if standing >= Standing.REVIEW else None
        db.execute(
            "UPDATE incidents SET alerts = alerts + ?1, tier = min(tier, ?2), "  # 'auto' sorts first
            "due = coalesce(min(due, max(?3, quiet_until)), max(?3, quiet_until), due), "
            "standing = max(standing, ?4), heard = max(heard, ?5) WHERE id = ?6",
            (
                *(own is None, alert["tier"], steady_s() if standing == Standing.CONFIRMED else release),
                *(standing, alert["received"], incident),
            ),
        )
        self.new_points[incident].append(points)
        if left:
            self._leave(left, incident, number)

    def _leave(self, left: int, incident: int, alert: int) -> None:
        """The alert has outgrown its hot place. A rejection that took it for that place no longer holds."""
        db = self._db
        db.execute(
            "DELETE FROM verdicts WHERE (SELECT standing FROM alerts WHERE id = ?1) != ?2 AND alert = ?1",
            (alert, Standing.CONFIRMED),
        )
        query = "UPDATE incidents SET alerts = alerts - 1 WHERE id = ? RETURNING alerts"
        if db.execute(query, [left]).fetchall()[0][0]:
            self.new_points[left].append(np.empty((0, 2)))
        else:
            self.new_points.pop(left, None)
            query = "UPDATE incidents SET merged_into = ?, due = CASE WHEN active THEN ? END WHERE id = ?"
            db.execute(query, (incident, steady_s(), left))

    def _burn(self, cell: tuple[int, int, int], hour: int, simulated: int, alert: int) -> list[int]:
        """Records that a cube burns, and returns the incidents that this links.

        A cube keeps one span for as long as it goes on burning, so the cost does not grow with its history.
        """
        db, (x, y, z) = self._db, cell
        place = {"x": x, "y": y, "z": z, "hour": hour, "rejoin": self._rejoin_hours, "simulated": simulated}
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
            rejoin = self._rejoin_hours
            unlinked |= {"ends_by": first - rejoin} if hour < first else {"starts_from": end + rejoin}
        else:
            box = x, x + 1, y, y + 1, z, z + 1, hour, hour + 1
            db.execute("INSERT INTO cells VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*box, alert))
        return [row["incident"] for row in (*spans, *db.execute(_NEAR, place | unlinked))]

    def _merge(self, incidents: set[int]) -> int:
        """One that the services already know lives on, and of those the largest."""
        db = self._db
        rows = [db.execute("SELECT * FROM incidents WHERE id = ?", [one]).fetchone() for one in incidents]
        kept, *others = sorted(rows, key=lambda row: (-row["active"], -row["alerts"], row["id"]))
        for other in others:
            cancel_due = steady_s() if other["active"] else None
            db.execute("UPDATE alerts SET incident = ? WHERE incident = ?", (kept["id"], other["id"]))
            db.execute(
                "UPDATE incidents SET merged_into = ?, due = ? WHERE id = ?",
                (kept["id"], cancel_due, other["id"]),
            )
            db.execute(
                "UPDATE incidents SET alerts = alerts + :alerts, tier = min(tier, :tier), "
                "received = min(received, :received), heard = max(heard, :heard), "
                "standing = max(standing, :standing), due = coalesce(min(due, :due), :due, due) "
                "WHERE id = :id",
                {**other, "due": cancel_due or other["due"], "id": kept["id"]},
            )
            self.new_points[kept["id"]] += self.new_points.pop(other["id"], [])
            if other["hull"]:
                self.new_points[kept["id"]].append(shapely.get_coordinates(shapely.from_wkb(other["hull"])))
        return int(kept["id"])


def _summarise(db: Connection, incident: int, points: Floats) -> None:
    """Its place and size are those of its latest pass. Frames overlap, so the size is one frame's."""
    hull, first, last = db.execute(
        "SELECT hull, (SELECT min(acquired) FROM alerts WHERE incident = ?1), "
        "(SELECT max(acquired) FROM alerts WHERE incident = ?1) FROM incidents WHERE id = ?1",
        [incident],
    ).fetchone()
    if hull:
        points = np.concatenate([shapely.get_coordinates(shapely.from_wkb(hull)), points])
    points[:, 0] -= 360 * np.round((points[:, 0] - points[0, 0]) / 360)
    hull = shapely.convex_hull(shapely.linestrings(np.concatenate([points, points[:1]])))
    latest = "FROM alerts WHERE incident = :id AND acquired >= :since"
    db.execute(
        f"""UPDATE incidents SET hull = :hull, first_acquired = :first, last_acquired = :last,
            (latitude, longitude, time_source) = (
                SELECT latitude, longitude, time_source {latest}
                ORDER BY area_m2 DESC, acquired DESC, confidence DESC, latitude, longitude LIMIT 1),
            (area_m2, confidence) = (SELECT round(max(area), 1), max(best) FROM (
                SELECT sum(area_m2) AS area, max(confidence) AS best {latest} GROUP BY frame))
        WHERE id = :id""",
        {"id": incident, "hull": hull.wkb, "first": first, "last": last, "since": last - PASS_US},
    )
