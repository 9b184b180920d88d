"""A week of FIRMS detections, each pixel sent as an alert with its outline, from a daemon to a station."""

import csv
import gzip
import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import cos, inf, radians
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from emberwatch_flightsw import EmberwatchError
from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.cli.launch import launched
from emberwatch_flightsw.daemon.outbox import Lane, Outbox
from emberwatch_flightsw.link.footprints import encode_footprints
from emberwatch_flightsw.link.packets import MOST_ROWS, Fire, encode, pieces, to_microseconds
from emberwatch_flightsw.sensor import PIXEL_M

from .rows import Row

MOST_S = 30
WEEKS, MOST_TIMES = 10, 12
_WEEK_US = 7 * 86_400 * 10**6
_PIXEL_DEG = PIXEL_M / 111_195
_CONFIDENCES = {"l": 0.6, "m": 0.8, "h": 0.99}
Week = list[tuple[Fire, bytes]]


@dataclass(frozen=True)
class _Around:
    """A grid that runs north and east from one pixel."""

    fire: Fire

    def lonlat(self, rows: ArrayLike, columns: ArrayLike) -> tuple[Floats, Floats]:
        east = (np.asarray(columns) - self.fire.column - 0.5) / cos(radians(self.fire.latitude))
        south = np.asarray(rows) - self.fire.row - 0.5
        return self.fire.longitude + east * _PIXEL_DEG, self.fire.latitude - south * _PIXEL_DEG


def read_week(path: Path) -> Week:
    """Pixels of low confidence are for review."""
    fires = {}
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as stream:
            for row in csv.DictReader(stream):
                time = f"{row['acq_date']} {row['acq_time'].replace(':', ''):0>4}"
                acquired = to_microseconds(datetime.strptime(time, "%Y-%m-%d %H%M").replace(tzinfo=UTC))
                scene = hashlib.sha256(f"{row['satellite']} {row['path']} {row['row']} {time}".encode())
                key = int.from_bytes(scene.digest()[:7]), int(row["track"]), int(row["scan"])
                place, sure = (float(row["latitude"]), float(row["longitude"])), row["confidence"][:1].lower()
                fires[key] = Fire(
                    *key,
                    *place,
                    acquired,
                    "imager",
                    1,
                    PIXEL_M * PIXEL_M,
                    _CONFIDENCES[sure],
                    "review" if sure == "l" else "auto",
                    0,
                    False,
                )
    except (KeyError, ValueError, AttributeError, EOFError, csv.Error) as error:
        raise EmberwatchError(f"{path}: not a FIRMS Landsat CSV ({error!r}); give it as downloaded") from None
    if not fires:
        raise EmberwatchError(f"{path}: it has no detections; give a week of them")
    return [
        (fire, encode_footprints(np.array([fire.row * MOST_ROWS + fire.column]), MOST_ROWS, _Around(fire))[0])
        for fire in fires.values()
    ]


def send_weeks(path: Path, folder: Path) -> Iterator[Row]:
    """Later weeks burn the same ground again, which is the most work for merging."""
    week = read_week(path)
    (one_s, incidents), (many_s, _) = (send(week, n, folder / f"weeks-{n}") for n in (1, WEEKS))
    name = f"{len(week):,} alerts stored, merged into {incidents:,} incidents and issued"
    yield Row(name, one_s, "the limit", MOST_S, "s", "at most", 1)
    yield Row(f"{WEEKS} such weeks", many_s, "one week", one_s, "s", "at most", MOST_TIMES)


def send(week: Week, weeks: int, folder: Path) -> tuple[float, int]:
    """Seconds from the start of the contact until all is acknowledged, and how many incidents there are."""
    (folder / "run").mkdir(parents=True)
    with closing(Outbox(folder / "run", inf)) as outbox:
        for ago in range(1 - weeks, 1):
            fires = [replace(f, frame=f.frame + ago, acquired=f.acquired + ago * _WEEK_US) for f, _ in week]
            outlines = [
                encode(piece)
                for fire, (_, outline) in zip(fires, week, strict=True)
                for piece in pieces(fire.frame, fire.row, fire.column, "outline", outline)
            ]
            outbox.add({Lane.ALERTS: [*map(encode, fires)], Lane.OUTLINES: outlines})
    with launched(folder, "station", "--link", 0) as station:
        given = "--inbox", folder / "inbox", "--link", station.next_event("listening")["link"], "--drain"
        with launched(folder, "run", *given, settings="[link]\nbits_per_s = 1_000_000_000") as daemon:
            events = station.next_event("contact"), daemon.next_event("stopped")
    times = [datetime.fromisoformat(event["time"]) for event in events]
    with closing(sqlite3.connect(folder / "station" / "station.sqlite")) as db:
        incidents, alerts = db.execute("SELECT count(DISTINCT incident), count(*) FROM alerts").fetchone()
    if alerts != weeks * len(week):
        raise EmberwatchError(f"{weeks * len(week)} alerts were sent, and {alerts} stored")
    return (times[1] - times[0]).total_seconds(), incidents
