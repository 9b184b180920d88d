"""Joins alerts into incidents.

An incident is a connected set of linked alerts, so it does not depend on the order of arrival. An outline
only adds pixels to its alert, so no incident ever splits. Alerts in a known hot place are kept apart.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import pi, sqrt
from sqlite3 import Connection, Row

import numpy as np
import shapely

from emberwatch_flightsw.arrays import Floats

from .cap import LIFE_US
from .cells import Cell, Ground, burn
from .clock import now_us, steady_s
from .places import Places
from .standing import Standing
from .summary import extend, settle, summarise


def join(db: Connection, burning: Iterable[Ground], rejoin_days: float) -> None:
    joiner = _Joiner(db, round(24 * rejoin_days))
    for ground in burning:
        for alert, cells, points in ground.by_alert():
            joiner.add(db.execute("SELECT * FROM alerts WHERE id = ?", [alert]).fetchone(), cells, points)
    for incident, added in joiner.new_points.items():
        extend(db, incident, np.concatenate(added))
        summarise(db, incident)


class _Joiner:
    def __init__(self, db: Connection, rejoin_hours: int) -> None:
        self._db, self._rejoin_hours, self._places = db, rejoin_hours, Places(db)
        self.new_points: defaultdict[int, list[Floats]] = defaultdict(list)

    def add(self, alert: Row, cells: set[Cell], points: Floats) -> None:
        db, own, left, place = self._db, alert["incident"], None, None
        if own is None or alert["place"]:
            margin_m = sqrt(alert["area_m2"] / pi) if len(points) == 1 else 0
            holders = self._places.holding(points, margin_m, alert["simulated"])
            place = alert["place"] if alert["place"] in holders else next(iter(holders), None)
        if alert["place"] and place != alert["place"]:
            own, left = None, own
        linked = {own}
        if not place:
            for cell in cells:
                linked.update(burn(db, cell, alert, self._rejoin_hours))
            for other in linked - {None, own, left} if not alert["past"] else ():
                self._wake(other)
        elif own is None:
            linked.add(self._todays_at(place))
        linked -= {None, left}
        if not linked:
            query = "INSERT INTO incidents (simulated, received, place) VALUES (?, ?, ?)"
            linked.add(db.execute(query, (alert["simulated"], now_us(), place)).lastrowid)
        incident = self._merge(linked) if len(linked) > 1 else linked.pop()
        self._enter(alert, incident, place, new=own is None)
        self.new_points[incident].append(points)
        if left:
            self._leave(alert, left, incident)

    def _enter(self, alert: Row, incident: int, place: int | None, new: bool) -> None:
        standing = Standing.REJECTED if alert["past"] else alert["standing"]  # so that it raises nothing
        if new:
            if standing != Standing.CONFIRMED:
                standing = Standing.HOT_PLACE if place else Standing[alert["tier"].upper()]
            query = "UPDATE alerts SET incident = ?, place = ?, standing = ? WHERE id = ?"
            self._db.execute(query, (incident, place, standing, alert["id"]))
        # A later look at a fire that has been confirmed in a hot place is sent like any other.
        due = f"""CASE WHEN :standing >= {Standing.REVIEW}
            OR (:standing = {Standing.HOT_PLACE} AND standing = {Standing.CONFIRMED})
            THEN max(:release, quiet_until) END"""
        release = steady_s() if standing == Standing.CONFIRMED else alert["release"]
        self._db.execute(
            f"""UPDATE incidents SET alerts = alerts + :new, tier = min(tier, :tier),  -- 'auto' sorts first
            due = coalesce(min(due, {due}), {due}, due), standing = max(standing, :standing),
            heard = max(heard, :heard) WHERE id = :id""",
            {"new": new, "tier": alert["tier"], "standing": standing, "release": release}
            | {"heard": alert["received"], "id": incident},
        )

    def _wake(self, incident: int) -> None:
        """After a day with no alert or message, it has expired, and no decision vouches for it."""
        if incident in self.new_points:
            return
        lapsed = self._db.execute(
            "UPDATE incidents SET active = 0, standing = 0 WHERE id = ? AND due IS NULL "
            "AND max(heard, coalesce((SELECT sent FROM messages WHERE id = last_message), 0)) < ?",
            (incident, now_us() - LIFE_US),
        )
        if lapsed.rowcount:
            self._db.execute("UPDATE alerts SET past = 1 WHERE incident = ? AND NOT past", [incident])

    def _todays_at(self, place: int) -> int | None:
        """A hot place has an incident for each day, so that confirming one does not vouch for its history."""
        found: int | None = self._db.execute(
            "SELECT max(id) FROM incidents WHERE place = ? AND standing > ? AND received > ? "
            "AND merged_into IS NULL",
            (place, Standing.REJECTED, now_us() - LIFE_US),
        ).fetchone()[0]
        return found

    def _leave(self, alert: Row, left: int, incident: int) -> None:
        """The alert has outgrown its hot place. A rejection that took it for that place no longer holds."""
        db = self._db
        if alert["standing"] != Standing.CONFIRMED:
            db.execute("DELETE FROM verdicts WHERE alert = ?", [alert["id"]])
        query = "UPDATE incidents SET alerts = alerts - 1 WHERE id = ? RETURNING alerts"
        if db.execute(query, [left]).fetchall()[0][0]:
            settle(db, left)
        else:
            self.new_points.pop(left, None)
            query = "UPDATE incidents SET merged_into = ?, due = CASE WHEN active THEN ? END WHERE id = ?"
            db.execute(query, (incident, steady_s(), left))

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
