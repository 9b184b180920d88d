"""CAP messages as Atom feeds, each with its area of interest."""

from sqlite3 import Connection, Row
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from .cap import LIFE_US, MEDIA_TYPE, cap_time
from .clock import now_us
from .issuing import mark_delivered, was_told
from .settings import Feed

_LEAST_MESSAGES = 100
"""The newest are listed even if they have expired, so that a clock that jumps ahead hides none."""


def feed_messages(db: Connection, feed: Feed) -> list[Row]:
    """Each incident's latest message, newest first."""
    rows = db.execute(
        """SELECT m.id, incident, identifier, sent, headline, area, EXISTS (SELECT 1 FROM deliveries AS d
            WHERE webhook = ? AND d.incident = m.incident AND message = m.id) AS read
        FROM messages AS m
        JOIN incidents ON incidents.id = incident AND last_message = m.id
        WHERE m.id IN (SELECT id FROM messages WHERE sent > ?
            UNION SELECT * FROM (SELECT id FROM messages ORDER BY id DESC LIMIT ?))
        ORDER BY m.id DESC""",
        (_receiver(feed), now_us() - LIFE_US, _LEAST_MESSAGES),
    )
    return [row for row in rows if is_for(db, feed, row)]


def is_for(db: Connection, feed: Feed, message: Row) -> bool:
    return feed.covers(message["area"]) or was_told(db, _receiver(feed), message["incident"])


def _receiver(feed: Feed) -> str:
    """No webhook's name has a space."""
    return f"{feed.name} feed"


def record_reading(db: Connection, feed: Feed, messages: list[Row]) -> None:
    """A feed's first reading of a message is its delivery."""
    for message in messages:
        if not message["read"]:
            delivery = _receiver(feed), message["incident"], message["id"], now_us()
            db.execute("INSERT OR IGNORE INTO deliveries VALUES (?, ?, ?, 1, NULL, ?, NULL, 0)", delivery)
            mark_delivered(db, message["incident"])


def atom(db: Connection, feed: Feed, messages: list[Row], url: str, cap_url: str) -> bytes:
    """`cap_url` has {} where a message's identifier goes."""
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")

    def describe(element: Element, name: str, title: str, updated_us: int) -> None:
        SubElement(element, "id").text = f"urn:x-emberwatch:{name}"
        SubElement(element, "title").text = title
        SubElement(element, "updated").text = cap_time(updated_us)

    station = db.execute("SELECT id FROM station").fetchone()[0]
    updated_us = max((message["sent"] for message in messages), default=now_us())
    describe(root, f"{station}:{feed.name}", f"Emberwatch wildfire alerts: {feed.name}", updated_us)
    SubElement(SubElement(root, "author"), "name").text = "Emberwatch"
    SubElement(root, "link", rel="self", href=url)
    for message in messages:
        entry = SubElement(root, "entry")
        describe(entry, message["identifier"], message["headline"], message["sent"])
        SubElement(
            entry, "link", rel="alternate", type=MEDIA_TYPE, href=cap_url.format(message["identifier"])
        )
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True))
