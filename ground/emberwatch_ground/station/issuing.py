"""Issues each incident's CAP messages as they fall due. Webhooks, feeds and exports all take these."""

from sqlite3 import Connection, Row

from .cap import Certainty, Kind, Notice, cap_message, cap_time, headline, incident_name
from .clock import now_us, steady_s
from .settings import Settings

UPDATE_GAP_S = 2.0
"""A pass brings an incident's alerts and outlines one by one. They are gathered for this long."""
_MOST_REFERENCES = 50


def issue_due(db: Connection, settings: Settings) -> set[int]:
    """Returns the incidents that were due. A merged one's Cancel comes after the Update that replaces it."""
    query = "SELECT * FROM incidents WHERE due <= ?"
    due = sorted(
        db.execute(query, [steady_s()]), key=lambda row: (row["merged_into"] is not None, row["due"])
    )
    for incident in due:
        db.execute("UPDATE incidents SET due = NULL WHERE id = ?", [incident["id"]])
        _issue(db, incident, settings.sender)
    return {incident["id"] for incident in due}


def stop_gathering(db: Connection) -> None:
    """Makes due what was waiting only for more of the same pass."""
    db.execute("UPDATE incidents SET due = ? WHERE due <= quiet_until", [steady_s()])


def clamp_deadlines(db: Connection, settings: Settings) -> None:
    """At the start: a clock that has been set back, or a shorter hold, must not keep an alert waiting."""
    now, latest = steady_s(), steady_s() + settings.hold_s
    stop_gathering(db)
    db.execute("UPDATE incidents SET due = ?1 WHERE due > ?1", [latest])
    db.execute("UPDATE incidents SET quiet_until = 0 WHERE quiet_until > ?", [now])
    db.execute("UPDATE alerts SET release = ?1 WHERE release > ?1 AND tier = 'auto'", [now])
    db.execute("UPDATE alerts SET release = ?1 WHERE release > ?1", [latest])
    db.execute("UPDATE deliveries SET due = ?1 WHERE due > ?1", [now])


def _issue(db: Connection, incident: Row, sender: str) -> None:
    last = db.execute("SELECT kind, digest FROM messages WHERE id = ?", [incident["last_message"]]).fetchone()
    certainty: Certainty = "Likely" if incident["tier"] == "auto" else "Possible"
    notice, note = Notice.of(incident, certainty), ""
    kind: Kind = "Update" if last else "Alert"
    if incident["merged_into"]:
        kind, other = "Cancel", incident_name(incident["merged_into"])
        note = f"The fire is not out. It is the same fire as incident {other}, under which it goes on."
    elif last and last["digest"] == notice.digest:
        return
    number, sent = db.execute("SELECT coalesce(max(id), 0) + 1 FROM messages").fetchone()[0], now_us()
    identifier = f"{notice.incident}.{number}.{db.execute('SELECT id FROM station').fetchone()[0]}"
    xml = cap_message(notice, kind, sender, identifier, sent, _references(db, incident["id"]), note)
    db.execute(
        "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(number, incident["id"], kind, identifier, sent, f"{sender},{identifier},{cap_time(sent)}"),
            *(headline(notice, kind), notice.digest, notice.area.wkb, xml),
        ),
    )
    db.execute(
        "UPDATE incidents SET last_message = ?, quiet_until = ?, issued = coalesce(issued, ?), "
        "captured = coalesce(captured, first_acquired) WHERE id = ?",
        (number, steady_s() + UPDATE_GAP_S, sent, incident["id"]),
    )


def _references(db: Connection, incident: int) -> list[str]:
    """The first message and the latest ones, since a feed's reader may hold any of them."""
    query = "SELECT id, reference FROM messages WHERE incident = ? ORDER BY id {} LIMIT ?"
    rows = [
        *db.execute(query.format("ASC"), (incident, 1)),
        *db.execute(query.format("DESC"), (incident, _MOST_REFERENCES - 1)),
    ]
    return [reference for _, reference in sorted(set(map(tuple, rows)))]


def mark_delivered(db: Connection, incident: int) -> None:
    db.execute("UPDATE incidents SET delivered = ? WHERE id = ? AND delivered IS NULL", (now_us(), incident))
