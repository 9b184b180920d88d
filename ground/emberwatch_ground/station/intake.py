"""Stores what a satellite sends. A packet sent again changes nothing, so each alert is there once."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from sqlite3 import Connection

from emberwatch_flightsw.link.footprints import Footprint
from emberwatch_flightsw.link.layout import Packet
from emberwatch_flightsw.link.packets import Encoded, Event, Fire, Health, NoImage, Piece, Report, decode
from emberwatch_flightsw.service.logs import log

from .cells import grounds
from .clock import now_us, steady_s
from .joining import join
from .settings import Settings

_ALERT = "frame = ? AND row = ? AND column = ?"


def take_in(db: Connection, satellite: str, packets: Sequence[Encoded], settings: Settings) -> None:
    intake = _Intake(db, satellite, settings)
    for apid, body in packets:
        try:
            intake.add(decode(apid, body))
        except ValueError as error:
            unread = satellite, apid, body, now_us(), str(error)
            db.execute("INSERT OR IGNORE INTO unread VALUES (?, ?, ?, ?, ?)", unread)
            log("packet_unread", "error", satellite=satellite, cause=str(error))
            count(db, "unread")
    count(db, "packets", len(packets))
    join(db, grounds(intake.points, intake.outlines), settings.rejoin_days)


def count(db: Connection, name: str, more: int = 1) -> None:
    db.execute(
        "INSERT INTO counts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2", (name, more)
    )


class _Intake:
    def __init__(self, db: Connection, satellite: str, settings: Settings) -> None:
        self._db, self._satellite, self._now = db, satellite, now_us()
        self._release = {"auto": steady_s(), "review": steady_s() + settings.hold_s}
        self.points: dict[int, tuple[float, float]] = {}
        self.outlines: dict[int, Footprint] = {}
        db.execute(
            "INSERT INTO satellites (name, contact) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET contact = ?2",
            (satellite, self._now),
        )

    def add(self, packet: Packet) -> None:
        db, satellite = self._db, self._satellite
        match packet:
            case Fire(tier="marker"):
                place = packet.frame, packet.row, packet.column, packet.latitude, packet.longitude
                marker = *place, packet.acquired, packet.confidence, packet.simulated, satellite, self._now
                db.execute("INSERT OR IGNORE INTO markers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", marker)
            case Fire():
                self._add_alert(packet)
            case Piece():
                self._add_piece(packet)
            case Report():
                # A frame that was set aside can be put back in the inbox, and judged after all.
                db.execute(
                    "INSERT INTO frames VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
                    "SET acquired = ?3, status = ?4, received = ?5, report = ?6 WHERE status = 'set_aside'",
                    (packet.frame, satellite, packet.acquired, packet.status, self._now, _as_json(packet)),
                )
                if packet.status == "set_aside" or packet.overrun:
                    event = "frame_set_aside" if packet.status == "set_aside" else "frame_overrun"
                    log(event, "warning", satellite=satellite, name=packet.name, detail=packet.detail)
            case Event():
                event_row = packet.id, satellite, packet.time, packet.kind, packet.detail
                if db.execute("INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?)", event_row).rowcount:
                    log("satellite_event", satellite=satellite, kind=packet.kind, detail=packet.detail)
            case NoImage():
                query = f"UPDATE requests SET state = 'gone' WHERE {_ALERT} AND state = 'asked'"
                db.execute(query, (packet.frame, packet.row, packet.column))
            case Health():
                db.execute("UPDATE satellites SET health = ? WHERE name = ?", (_as_json(packet), satellite))
            case _:
                raise ValueError(f"a satellite does not send {type(packet).__name__} here")

    def _add_alert(self, fire: Fire) -> None:
        key = fire.frame, fire.row, fire.column
        added = self._db.execute(
            "INSERT OR IGNORE INTO alerts (frame, row, column, latitude, longitude, acquired, "
            "time_source, pixels, area_m2, confidence, tier, reasons, simulated, satellite, received, "
            f"release) VALUES ({', '.join('?' * 16)})",
            (
                *(*key, fire.latitude, fire.longitude, fire.acquired, fire.time_source, fire.pixels),
                *(round(fire.area_m2, 1), fire.confidence, fire.tier, fire.reasons, fire.simulated),
                *(self._satellite, self._now, self._release[fire.tier]),
            ),
        )
        if added.rowcount and added.lastrowid:
            self.points[added.lastrowid] = fire.longitude, fire.latitude
            early = self._db.execute(f"SELECT data FROM attachments WHERE {_ALERT} AND kind = 'outline'", key)
            for (outline,) in early:
                self.outlines[added.lastrowid] = Footprint.decode(outline)

    def _add_piece(self, piece: Piece) -> None:
        db, key = self._db, (piece.frame, piece.row, piece.column)
        whole = self._assembled(piece) if piece.total > 1 else piece.data
        if whole is None:
            return
        if zlib.crc32(whole) != piece.crc:
            raise ValueError(f"the pieces of a {piece.kind} do not match its CRC")
        footprint = Footprint.decode(whole) if piece.kind == "outline" else None
        added = db.execute(
            "INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?, ?)", (*key, piece.kind, whole)
        )
        if piece.kind == "large_chip":
            db.execute(f"UPDATE requests SET state = 'answered' WHERE {_ALERT}", key)
        if footprint and added.rowcount:
            for (alert,) in db.execute(f"SELECT id FROM alerts WHERE {_ALERT}", key):
                self.outlines[alert] = footprint

    def _assembled(self, piece: Piece) -> bytes | None:
        db, key = self._db, (piece.frame, piece.row, piece.column, piece.kind, piece.crc)
        own = f"FROM pieces WHERE {_ALERT} AND kind = ? AND crc = ?"
        if db.execute(f"SELECT 1 FROM attachments WHERE {_ALERT} AND kind = ?", key[:4]).fetchone():
            return None
        db.execute(
            "INSERT OR IGNORE INTO pieces VALUES (?, ?, ?, ?, ?, ?, ?)", (*key, piece.number, piece.data)
        )
        # Counting only once the last piece is there keeps a long outline from taking quadratic time.
        if not db.execute(f"SELECT 1 {own} AND number = ?", (*key, piece.total - 1)).fetchone():
            return None
        parts = [row[0] for row in db.execute(f"SELECT data {own} ORDER BY number", key)]
        if len(parts) < piece.total:
            return None
        db.execute(f"DELETE {own}", key)
        return b"".join(parts)


def _as_json(packet: Report | Health) -> str:
    return json.dumps(asdict(packet), default=bytes.hex)
