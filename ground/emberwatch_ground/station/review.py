"""What operators do. Each act is a line in a log that can only grow.

A decision covers the alerts that an incident has when it is made. A later alert is routed on its own merits,
so rejecting one glint can never silence the fire that starts there next week.
"""

from sqlite3 import Connection, Row
from typing import Literal

from .cap import LIFE_US, incident_name
from .clock import now_us, steady_s
from .joining import grounds_of, join
from .records import ALERTS
from .standing import UNDECIDED, Standing

Verdict = Literal["confirm", "reject"]
_STANDINGS = {"confirm": Standing.CONFIRMED, "reject": Standing.REJECTED}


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
    name, standing = incident_name(incident["id"]), incident["standing"]
    if incident["merged_into"]:
        raise ConflictError(f"{name} has just become part of {incident_name(incident['merged_into'])}.")
    if standing in (Standing.CONFIRMED, Standing.REJECTED) and (last := last_decision(db, incident["id"])):
        told = f"{last['who']} has already {last['action']}ed {name}" + f": {last['reason']}" * bool(
            last["reason"]
        )
        if standing == _STANDINGS[verdict]:
            if not _has_undecided(db, incident["id"]):
                raise ConflictError(f"{told}.")
        elif overrules != last["id"]:
            raise ConflictError(f"{told}.", last["id"])
    if verdict == "reject" and seen != incident["alerts"]:
        raise ConflictError(f"{name} has had new alerts since you looked. Look again before you reject it.")
    decision = _log(db, who, verdict, reason, incident=incident["id"])
    db.execute("INSERT INTO verdicts SELECT id, ? FROM alerts WHERE incident = ?", (decision, incident["id"]))
    db.execute("UPDATE alerts SET standing = ? WHERE incident = ?", (_STANDINGS[verdict], incident["id"]))
    _settle(db, incident["id"])
    return decision


def undo(db: Connection, who: str, decision: Row) -> int:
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
        _settle(db, incident)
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
    silenced = db.execute(
        f"{ALERTS} WHERE incident IN (SELECT id FROM incidents WHERE place = ?) "
        "AND standing = ? AND received > ?",
        (place["id"], Standing.HOT_PLACE, now_us() - LIFE_US),
    ).fetchall()
    join(db, grounds_of(silenced), rejoin_days)
    return _log(db, who, "unmark", place["name"], place=place["id"])


def last_decision(db: Connection, incident: int) -> Row | None:
    """The latest that still stands on any of its alerts."""
    row: Row | None = db.execute(
        "SELECT * FROM decisions WHERE id = "
        "(SELECT max(decision) FROM alerts JOIN verdicts ON alert = alerts.id WHERE incident = ?)",
        [incident],
    ).fetchone()
    return row


def _has_undecided(db: Connection, incident: int) -> bool:
    query = "SELECT 1 FROM alerts WHERE incident = ? AND standing NOT IN (?, ?)"
    return bool(db.execute(query, (incident, Standing.CONFIRMED, Standing.REJECTED)).fetchone())


def _settle(db: Connection, incident: int) -> None:
    """What the services have been told is corrected at once. What they have not is due when its hold ends."""
    db.execute(
        f"""UPDATE incidents SET (standing, due) = (
            SELECT max(standing), CASE WHEN active OR max(standing) = {Standing.CONFIRMED} THEN :now
                ELSE min(release) FILTER (WHERE standing >= {Standing.REVIEW}) END
            FROM alerts WHERE incident = :id) WHERE id = :id""",
        {"id": incident, "now": steady_s()},
    )


def _log(db: Connection, who: str, action: str, reason: str, **about: int | None) -> int:
    values = now_us(), who, action, reason, *map(about.get, ("incident", "place", "undoes"))
    return int(db.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0)
