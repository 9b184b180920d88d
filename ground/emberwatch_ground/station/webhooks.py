"""Posts CAP messages to one webhook, each incident's in order, and never gives one up."""

import sqlite3
import threading
from sqlite3 import Connection, Row

import httpx

from emberwatch_flightsw.service.logs import log

from .cap import LIFE_US, MEDIA_TYPE
from .clock import now_us, steady_s
from .issuing import mark_delivered, opening_alert
from .settings import Webhook
from .store import Store

TIMEOUT_S = 10.0
FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 30.0
_IDLE_S = 0.25
_ROUTED_AT_ONCE = 500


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
                "SELECT id, incident, kind, area FROM messages "
                "WHERE id > (SELECT routed FROM webhooks WHERE name = ?) ORDER BY id LIMIT ?",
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
            if message["kind"] == "Cancel" or not self._webhook.covers(message["area"]):
                return
            # It may have grown into the area, and a receiver may ignore an Update with no Alert before it.
            first = opening_alert(db, message["incident"], message["id"])["id"]
            numbers = sorted({first, *numbers})
        for place, number in enumerate(numbers):
            due = steady_s() if not place and (not latest or latest["delivered"]) else None
            db.execute(
                "INSERT INTO deliveries (webhook, incident, message, due) VALUES (?, ?, ?, ?)",
                (*key, number, due),
            )

    def _deliver_one(self, client: httpx.Client) -> bool:
        name = self._webhook.name
        with self._store.held() as db:
            delivery = db.execute(
                "SELECT d.incident, message, attempts, identifier, xml FROM deliveries AS d "
                "JOIN messages ON id = message WHERE webhook = ? AND due <= ? ORDER BY due, message LIMIT 1",
                (name, steady_s()),
            ).fetchone()
        if not delivery:
            return False
        failure, key = self._post(client, delivery), (name, delivery["incident"], delivery["message"])
        own = "WHERE webhook = ?1 AND incident = ?2 AND message"
        with self._store.writing() as db:
            retry_s = min(FIRST_RETRY_S * 2 ** min(delivery["attempts"], 10), LONGEST_RETRY_S)
            outcome = (steady_s() + retry_s, None) if failure else (None, now_us())
            db.execute(
                f"UPDATE deliveries SET attempts = attempts + 1, due = ?4, delivered = ?5, failure = ?6 "
                f"{own} = ?3",
                (*key, *outcome, failure),
            )
            if not failure:
                mark_delivered(db, delivery["incident"])
                following = f"(SELECT min(message) FROM deliveries {own} > ?3)"
                db.execute(f"UPDATE deliveries SET due = ?4 {own} = {following}", (*key, steady_s()))
        if not failure:
            log("delivered", webhook=name, message=delivery["identifier"])
        elif (delivery["attempts"] + 1).bit_count() == 1:  # the 1st, 2nd, 4th… failure
            log("not_delivered", "warning", webhook=name, message=delivery["identifier"], cause=failure)
        return True

    def _post(self, client: httpx.Client, delivery: Row) -> str | None:
        """None, or why not. Only 2xx counts: no redirect is followed, and no body is read."""
        headers = {"Idempotency-Key": delivery["identifier"]}
        try:
            with client.stream(
                "POST", self._webhook.url, content=delivery["xml"], headers=headers
            ) as response:
                return None if response.is_success else f"HTTP {response.status_code}"
        except httpx.HTTPError as error:
            return f"{type(error).__name__}: {error}"
