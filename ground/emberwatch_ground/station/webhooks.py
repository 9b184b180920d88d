"""Posts CAP messages to one webhook, each incident's in order, until the latest is accepted."""

import sqlite3
import threading
from sqlite3 import Connection, Row

import httpx

from emberwatch_flightsw.service.logs import log

from .cap import LIFE_US, MEDIA_TYPE
from .clock import now_us, steady_s
from .issuing import mark_delivered, opening_alert, was_told
from .settings import Webhook
from .store import Store

TIMEOUT_S = 10.0
FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 30.0
_IDLE_S = 0.25
_ROUTED_AT_ONCE = 500
_REFUSALS = ("HTTP 400", "HTTP 409", "HTTP 413", "HTTP 422")
"""Of the message itself, as opposed to the address, the token or the server."""
# A merged incident's Cancel waits until the incident that takes its place has been delivered.
_NEXT = """SELECT d.incident, message, attempts, identifier, xml FROM deliveries AS d
    JOIN messages ON messages.id = message JOIN incidents ON incidents.id = d.incident
    WHERE webhook = ?1 AND rank = ?2 AND d.due <= ?3 AND NOT (kind = 'Cancel' AND EXISTS (
        SELECT 1 FROM deliveries WHERE webhook = ?1 AND incident = merged_into AND due IS NOT NULL))
    ORDER BY d.due, message LIMIT 1"""


class Courier:
    """Only an incident's oldest undelivered message has a deadline, so a refusal blocks no other."""

    def __init__(self, store: Store, webhook: Webhook) -> None:
        self._store, self._webhook, self._news = store, webhook, store.listen()
        with store.writing() as db:
            # A new webhook starts with the messages that have not expired.
            db.execute(
                "INSERT OR IGNORE INTO webhooks VALUES (?, coalesce((SELECT min(id) - 1 FROM messages "
                "WHERE sent > ?), (SELECT max(id) FROM messages), 0))",
                (webhook.name, now_us() - LIFE_US),
            )

    def run(self, stop: threading.Event) -> None:
        """After `stop` it finishes what is due, for a short while. The rest waits for the next start."""
        headers = {"Content-Type": f"{MEDIA_TYPE}; charset=utf-8", "User-Agent": "Emberwatch"}
        if self._webhook.token:
            headers["Authorization"] = f"Bearer {self._webhook.token}"
        stop_by = float("inf")
        with httpx.Client(headers=headers, timeout=TIMEOUT_S) as client:
            while steady_s() < stop_by:
                if stopping := stop.is_set():
                    stop_by = min(stop_by, steady_s() + 2)
                self._news.clear()
                try:
                    busy = self._route() | self._deliver_one(client)
                except sqlite3.OperationalError as error:
                    log("delivery_not_recorded", "error", webhook=self._webhook.name, cause=str(error))
                    stop.wait(LONGEST_RETRY_S)  # or the same message would be posted without pause
                    busy = False
                if not busy:
                    if stopping:
                        return
                    self._news.wait(_IDLE_S)

    def _route(self) -> bool:
        name = self._webhook.name
        with self._store.held() as db:
            messages = db.execute(
                "SELECT m.id, incident, kind, area, simulated FROM messages AS m "
                "JOIN incidents ON incidents.id = incident "
                "WHERE m.id > (SELECT routed FROM webhooks WHERE name = ?) ORDER BY m.id LIMIT ?",
                (name, _ROUTED_AT_ONCE),
            ).fetchall()
        if messages:
            with self._store.writing() as db:
                for message in messages:
                    self._route_one(db, message)
                db.execute("UPDATE webhooks SET routed = ? WHERE name = ?", (messages[-1]["id"], name))
        return bool(messages)

    def _route_one(self, db: Connection, message: Row) -> None:
        key = self._webhook.name, message["incident"]
        latest = db.execute(
            "SELECT delivered FROM deliveries WHERE webhook = ? AND incident = ? "
            "ORDER BY message DESC LIMIT 1",
            key,
        ).fetchone()
        numbers = [message["id"]]
        if not latest:
            if message["kind"] == "Cancel" or not (
                self._webhook.covers(message["area"]) or was_told(db, *key)
            ):
                return
            # It may have grown into the area, and a receiver may ignore an Update with no Alert before it.
            first = opening_alert(db, message["incident"], message["id"])["id"]
            numbers = sorted({first, *numbers})
        for place, number in enumerate(numbers):
            due = steady_s() if not place and (not latest or latest["delivered"]) else None
            query = "INSERT INTO deliveries (webhook, incident, message, due, rank) VALUES (?, ?, ?, ?, ?)"
            db.execute(query, (*key, number, due, 2 * message["simulated"]))

    def _deliver_one(self, client: httpx.Client) -> bool:
        name = self._webhook.name
        with self._store.held() as db:
            found = (db.execute(_NEXT, (name, rank, steady_s())).fetchone() for rank in range(4))
            delivery = next(filter(None, found), None)
        if not delivery:
            return False
        failure = self._post(client, delivery)
        with self._store.writing() as db:
            self._record(db, delivery, failure)
        if not failure:
            log("delivered", webhook=name, message=delivery["identifier"])
        elif (delivery["attempts"] + 1).bit_count() == 1:  # the 1st, 2nd, 4th… failure
            log("not_delivered", "warning", webhook=name, message=delivery["identifier"], cause=failure)
        return True

    def _record(self, db: Connection, delivery: Row, failure: str | None) -> None:
        key, number = (self._webhook.name, delivery["incident"]), delivery["message"]
        own = "WHERE webhook = ? AND incident = ? AND message"
        later = db.execute(
            "SELECT message, kind FROM deliveries AS d JOIN messages ON id = message "
            "WHERE webhook = ? AND d.incident = ? AND message > ? ORDER BY message",
            (*key, number),
        )
        # Nobody wants an Alert that has been cancelled, and one that is refused must not block its successor.
        in_turn = not failure or (failure in _REFUSALS and delivery["attempts"] >= 2)
        following = next((row["message"] for row in later if in_turn or row["kind"] == "Cancel"), None)
        later.close()
        retry_s = min(FIRST_RETRY_S * 2 ** min(delivery["attempts"], 10), LONGEST_RETRY_S)
        due = steady_s() + retry_s if failure and not following else None
        db.execute(
            f"UPDATE deliveries SET attempts = attempts + 1, rank = rank | 1, due = ?, delivered = ?, "
            f"failure = ? {own} = ?",
            (due, None if failure else now_us(), failure, *key, number),
        )
        if not failure:
            mark_delivered(db, delivery["incident"])
        if following:
            skipped = f"UPDATE deliveries SET failure = 'superseded' {own} >= ? AND message < ?"
            db.execute(f"{skipped} AND delivered IS NULL", (*key, number, following))
            db.execute(f"UPDATE deliveries SET due = ? {own} = ?", (steady_s(), *key, following))

    def _post(self, client: httpx.Client, delivery: Row) -> str | None:
        """None, or why not. Only 2xx counts: no redirect is followed, and no body is read."""
        headers = {"Idempotency-Key": delivery["identifier"]}
        try:
            with client.stream(
                "POST", self._webhook.url, content=delivery["xml"], headers=headers
            ) as response:
                return None if response.is_success else f"HTTP {response.status_code}"
        except Exception as error:  # whatever one address can cause must not stop the station
            return f"{type(error).__name__}: {error}"
