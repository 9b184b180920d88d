"""Packets that the station has not yet stored, durable and in order of priority."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from ..link.packets import Encoded
from ..service.database import Database, Schema
from ..service.logs import log

SCHEMA = Schema(
    "outbox.sqlite",
    int.from_bytes(b"EWob"),
    [
        """
        CREATE TABLE packets (
            lane INTEGER, serial INTEGER, apid INTEGER NOT NULL, body BLOB NOT NULL,
            PRIMARY KEY (lane, serial)
        ) WITHOUT ROWID;
        CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID
        """
    ],
)


class Lane(IntEnum):
    """The order in which packets go down. These numbers are stored."""

    ALERTS = 0
    EVENTS = 10
    OUTLINES = 20
    LARGE_CHIPS = 30
    REPORTS = 40
    CHIPS = 50
    MARKERS = 60


_EXPENDABLE = (Lane.MARKERS, Lane.CHIPS, Lane.LARGE_CHIPS, Lane.OUTLINES)
"""The order in which they are given up for space. The others never are."""
_LOG_BYTES = 1 << 20
"""SQLite's log needs this much free even to delete, so the outbox never grows into it."""
_RESERVE_BYTES = 3 * _LOG_BYTES
"""Held in a file, and let go when another program has filled the disk."""
_DELETE = (
    "DELETE FROM packets WHERE lane = ?1 AND serial IN "
    "(SELECT serial FROM packets WHERE lane = ?1 AND serial <= ?2 ORDER BY serial LIMIT ?3)"
)
"""A few at a time, since the log must hold every page that one transaction touches."""
Places = dict[Lane, int]
"""A serial number in each lane."""


class Outbox:
    def __init__(self, state: Path, most_bytes: float, give_up_frame: Callable[[], bool] = bool) -> None:
        """`give_up_frame` frees some of the disk, or returns False."""
        self._state, self._most_bytes, self._give_up_frame = state, most_bytes, give_up_frame
        self._reserve = state / "reserve"
        while self.free_bytes < _LOG_BYTES and (give_up_frame() or self._spend_reserve()):
            pass
        self._database = Database(state, SCHEMA)
        with self._database.held() as db:
            self._page_bytes = db.execute("PRAGMA page_size").fetchone()[0]
            db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_BYTES // 2 // self._page_bytes}")
            db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
            self._serial = db.execute("SELECT coalesce(max(serial), 0) FROM packets").fetchone()[0]
            if self.fact("salt") is None:
                db.execute("INSERT INTO facts VALUES ('salt', ?)", [secrets.token_bytes(16)])
        self.salt = self.fact("salt") or b""
        """Random, and this state folder's own."""
        self.stored: Places = dict.fromkeys(Lane, 0)
        """How far the station has stored. It is ahead of the file while the disk refuses a delete."""
        self._deleted = dict(self.stored)
        self.given_up = 0
        self._failure = ""
        self.on_added: Callable[[], object] = bool
        self._claim_room()
        self.tidy()

    def close(self) -> None:
        self._database.close()

    def fact(self, name: str) -> bytes | None:
        with self._database.held() as db:
            row = db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return row and bytes(row[0])

    def add(self, packets: Mapping[Lane, Sequence[Encoded]], **facts: bytes) -> bool:
        """True once all are on the disk. False, with none added, if there is no room."""
        count = sum(map(len, packets.values()))
        if not count:
            return True
        size = sum(len(body) + 24 for lane in packets.values() for _, body in lane)
        added = False
        with self._database.held():
            for _ in range(2):
                try:
                    if self._make_room(size, min(packets)):
                        self._insert(packets, facts)
                        added, self._failure = True, ""
                    break
                except sqlite3.OperationalError as error:
                    self._recover(error)
        if added:
            self.on_added()
        elif min(packets) in _EXPENDABLE:
            self.given_up += count
        return added

    def after(self, places: Places, lanes: Sequence[Lane], most: int) -> list[tuple[Lane, int, Encoded]]:
        """Up to `most` packets past `places`, from the first of `lanes` that has any."""
        query = "SELECT serial, apid, body FROM packets WHERE lane = ? AND serial > ? ORDER BY serial LIMIT ?"
        with self._database.held() as db:
            for lane in lanes:
                if rows := db.execute(query, (lane, places[lane], most)).fetchall():
                    return [(lane, serial, (apid, body)) for serial, apid, body in rows]
        return []

    def forget(self, places: Places) -> None:
        """Only for packets that the station has said it stored."""
        with self._database.held():
            self.stored.update(places)
            try:
                while self.stored != self._deleted:
                    with self._database.writing() as db:
                        counts = [
                            db.execute(_DELETE, (*place, 256)).rowcount for place in self.stored.items()
                        ]
                    if max(counts) < 256:
                        self._deleted = dict(self.stored)
            except sqlite3.OperationalError as error:
                self._recover(error)

    def waiting(self, lane: Lane) -> int:
        with self._database.held() as db:
            query = "SELECT count(*) FROM packets WHERE lane = ? AND serial > ?"
            return int(db.execute(query, (lane, self.stored[lane])).fetchone()[0])

    @property
    def is_empty(self) -> bool:
        return not self.after(self.stored, list(Lane), 1)

    @property
    def free_bytes(self) -> int:
        return shutil.disk_usage(self._state).free

    def sizes(self) -> tuple[int, int]:
        """Bytes of the file that are in use, and bytes that are spare."""
        with self._database.held() as db:
            pages, spare = (db.execute(f"PRAGMA {n}_count").fetchone()[0] for n in ("page", "freelist"))
        return (pages - spare) * self._page_bytes, spare * self._page_bytes

    def tidy(self) -> None:
        """Catches up on what a full disk held back."""
        self.forget({})
        if _size(self._reserve) < _RESERVE_BYTES and self.free_bytes > 3 * _RESERVE_BYTES:
            with suppress(OSError), self._reserve.open("wb") as stream:
                os.posix_fallocate(stream.fileno(), 0, _RESERVE_BYTES)

    def _claim_room(self) -> None:
        """Stretches the file and its log, so that alerts still pass through when the disk is kept full."""
        if self.free_bytes > 2 * _LOG_BYTES:
            with suppress(sqlite3.OperationalError), self._database.held() as db:
                db.execute("REPLACE INTO facts VALUES ('ballast', zeroblob(?))", [_LOG_BYTES // 2])
        with suppress(sqlite3.OperationalError), self._database.held() as db:
            db.execute("DELETE FROM facts WHERE name = 'ballast'")

    def _insert(self, packets: Mapping[Lane, Sequence[Encoded]], facts: Mapping[str, bytes]) -> None:
        with self._database.writing() as db:
            for lane, own in packets.items():
                rows = ((lane, serial, *packet) for serial, packet in enumerate(own, self._serial + 1))
                db.executemany("INSERT INTO packets VALUES (?, ?, ?, ?)", rows)
                self._serial += len(own)
            db.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())

    def _make_room(self, size: int, lane: Lane) -> bool:
        essential = lane not in _EXPENDABLE
        lesser = _EXPENDABLE if essential else _EXPENDABLE[: _EXPENDABLE.index(lane)]
        on_disk = size * 3 // 2 + 4 * self._page_bytes  # pages are not full, and a write can split some
        while True:
            used, spare = self.sizes()
            # What is added is written twice: to the log, and then to spare pages or to new ones.
            growth = max(on_disk - spare, 0)
            log_bytes = max(on_disk, _LOG_BYTES * (3 if growth and not essential else 1))
            disk_short = used + spare + growth + log_bytes > self._disk_bytes()
            over_limit = used + size > self._most_bytes
            if not (disk_short or over_limit):
                return True
            if disk_short and self._give_up_frame():
                continue
            # Deleting makes spare pages in the file, but no room for the log.
            if (growth or over_limit) and any(map(self._give_up, lesser)):
                continue
            if not (essential and disk_short and self._spend_reserve()):
                # One frame may overshoot the limit, or a fire storm larger than it would never be told.
                # And waiting is no use when the link has nothing left to free.
                return (
                    essential and used < self._most_bytes and (not (disk_short and growth) or self.is_empty)
                )

    def _disk_bytes(self) -> int:
        """What the file and its log have, and what they could take."""
        return self.free_bytes + sum(_size(Path(f"{self._database.path}{end}")) for end in ("", "-wal"))

    def _give_up(self, lane: Lane) -> bool:
        with self._database.writing() as db:
            count = db.execute(_DELETE, (lane, self._serial, 64)).rowcount
        self.given_up += count
        return count > 0

    def _spend_reserve(self) -> bool:
        held = self._reserve.exists()
        self._reserve.unlink(missing_ok=True)
        return held

    def _recover(self, error: sqlite3.OperationalError) -> None:
        if str(error) != self._failure:
            self._failure = str(error)
            log("outbox_not_written", "error", cause=self._failure)
        if self.free_bytes < _LOG_BYTES:
            self._spend_reserve()
        with suppress(sqlite3.OperationalError), self._database.held() as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the log starts again, and keeps its room


def _size(file: Path) -> int:
    with suppress(FileNotFoundError):
        return file.stat().st_size
    return 0
