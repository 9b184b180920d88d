"""What operators do. Each act is a line in a log that can only grow.

A decision covers the alerts that an incident has when it is made. A later alert is routed on its own merits,
so rejecting one glint can never silence the fire that starts there next week.
"""

from sqlite3 import Connection, Row
from typing import Literal

from .cap import LIFE_US, incident_name
from .cells import grounds_of
from .clock import now_us
from .joining import join
from .records import ALERTS
from .standing import UNDECIDED, Standing
from .summary import settle

Verdict = Literal["confirm", "reject"]
_STANDINGS = {"confirm": Standing.CONFIRMED, "reject": Standing.REJECTED}
_CURRENT = "incident = ? AND NOT past"


class ConflictError(Exception):
    """Things are no longer as the operator saw them."""

    def __init__(self, message: str, overrules: int | None = None) -> None:
        super().__init__(message)
        self.overrules = overrules
        """The decision to name, for an operator who has been told and still means it."""


def decide(
    db: Connection, who: str, incident: Row, verdict: Verdict, reason: str, seen: int, overrules: int | None
) -> int:
    """`seen` is how many alerts the operator was shown. Returns the decision's number."""
    name, number, standing = incident_name(incident["id"]), incident["id"], _STANDINGS[verdict]
    if incident["merged_into"]:
        raise ConflictError(f"{name} has just become part of {incident_name(incident['merged_into'])}.")
    opposite = Standing.REJECTED if verdict == "confirm" else Standing.CONFIRMED
    if (other := last_decision(db, number, opposite)) and overrules != other["id"]:
        raise ConflictError(_already(other, name), other["id"])
    changes = db.execute(f"SELECT 1 FROM alerts WHERE {_CURRENT} AND standing != ?", (number, standing))
    if not changes.fetchone() and (same := last_decision(db, number, standing)):
        raise ConflictError(_already(same, name))
    if verdict == "reject" and seen != incident["alerts"]:
        raise ConflictError(f"{name} has had new alerts since you looked. Look again before you reject it.")
    decision = _log(db, who, verdict, reason, incident=incident["id"])
    db.execute(f"INSERT INTO verdicts SELECT id, ? FROM alerts WHERE {_CURRENT}", (decision, number))
    db.execute(f"UPDATE alerts SET standing = ? WHERE {_CURRENT}", (standing, number))
    settle(db, number)
    return decision


def undo(db: Connection, who: str, decision: Row, rejoin_days: float) -> int:
    """Its alerts stand as they did before it. One whose hold has since ended is then sent at once."""
    number = decision["id"]
    own = "SELECT alert FROM verdicts WHERE decision = :number"
    if decision["action"] not in _STANDINGS:
        raise ConflictError("Only a confirmation or a rejection can be undone.")
    if done := db.execute("SELECT who FROM decisions WHERE undoes = ?", [number]).fetchone():
        raise ConflictError(f"{done['who']} has already undone it.")
    later = db.execute(
        f"SELECT who, action FROM decisions JOIN verdicts ON id = decision "
        f"WHERE id > :number AND alert IN ({own})",
        {"number": number},
    ).fetchone()
    if later:
        raise ConflictError(f"{later['who']} has {later['action']}ed it since. Undo that first.")
    before = f"""SELECT CASE action WHEN 'confirm' THEN {Standing.CONFIRMED} ELSE {Standing.REJECTED} END
        FROM verdicts JOIN decisions ON decisions.id = decision
        WHERE alert = alerts.id AND decision != :number ORDER BY decision DESC LIMIT 1"""
    changed = db.execute(
        f"UPDATE alerts SET standing = coalesce(({before}), {UNDECIDED}) "
        f"WHERE id IN ({own}) RETURNING incident",
        {"number": number},
    ).fetchall()
    db.execute("DELETE FROM verdicts WHERE decision = ?", [number])
    for incident in {row[0] for row in changed}:
        settle(db, incident)
    _route_unplaced(db, rejoin_days)
    return _log(db, who, "undo", "", incident=decision["incident"], undoes=number)


def ask_for_imagery(db: Connection, who: str, incident: Row) -> int:
    """Of the alert that gives the incident its position. The hold runs on meanwhile."""
    asked = db.execute(
        "INSERT INTO requests SELECT frame, row, column, satellite, 'asked' FROM alerts "
        "WHERE incident = :id AND latitude = :latitude AND longitude = :longitude "
        "ORDER BY acquired DESC LIMIT 1 ON CONFLICT DO UPDATE SET state = 'asked' WHERE state = 'gone'",
        dict(incident),
    )
    if not asked.rowcount:
        raise ConflictError("More imagery of its latest look has been asked for already.")
    return _log(db, who, "imagery", "", incident=incident["id"])


def mark_place(
    db: Connection, who: str, name: str, centre: tuple[float, float], radius_m: float, simulated: bool
) -> int:
    """`centre` is latitude, then longitude. Only later alerts are affected."""
    place = db.execute(
        "INSERT INTO places VALUES (NULL, ?, ?, ?, ?, ?, 0)", (name, *centre, radius_m, simulated)
    ).lastrowid
    return _log(db, who, "mark", name, place=place)


def remove_place(db: Connection, who: str, place: Row, rejoin_days: float) -> int:
    """Alerts that it silenced in the last day are routed after all."""
    if place["removed"]:
        raise ConflictError(f"{place['name']} has already been removed.")
    db.execute("UPDATE places SET removed = 1 WHERE id = ?", [place["id"]])
    _route_unplaced(db, rejoin_days)
    return _log(db, who, "unmark", place["name"], place=place["id"])


def last_decision(db: Connection, incident: int, standing: Standing) -> Row | None:
    """The latest that gave any of its alerts this standing, and still holds. The IN finds an index."""
    row: Row | None = db.execute(
        "SELECT * FROM decisions WHERE id = (SELECT max(decision) FROM alerts "
        f"JOIN verdicts ON alert = alerts.id WHERE {_CURRENT} AND standing IN (0, 4) AND standing = ?)",
        (incident, standing),
    ).fetchone()
    return row


def _already(decision: Row, name: str) -> str:
    reason = f": {decision['reason']}" if decision["reason"] else ""
    return f"{decision['who']} has already {decision['action']}ed {name}{reason}."


def _route_unplaced(db: Connection, rejoin_days: float) -> None:
    """The last day's alerts that are silent for a place that has been removed."""
    silenced = db.execute(
        f"{ALERTS} WHERE incident IN (SELECT incidents.id FROM places JOIN incidents ON place = places.id "
        "WHERE removed) AND standing = ? AND received > ?",
        (Standing.HOT_PLACE, now_us() - LIFE_US),
    )
    join(db, grounds_of(silenced.fetchall()), rejoin_days)


def _log(db: Connection, who: str, action: str, reason: str, **about: int | None) -> int:
    values = now_us(), who, action, reason, *map(about.get, ("incident", "place", "undoes"))
    return int(db.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0)
