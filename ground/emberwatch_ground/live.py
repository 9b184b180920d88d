"""Simulated passes, without end, through a real daemon and station."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory

import numpy as np
from affine import Affine

from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.scenes import simulate_scene
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw import EmberwatchError, Frame, Grid
from emberwatch_flightsw.cli.launch import launched
from emberwatch_flightsw.detection.doubts import LOWEST_SUN_DEG
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.whole import write_whole
from emberwatch_flightsw.sensor import FRAME_SHAPE, PIXEL_M
from emberwatch_flightsw.service.addresses import Address
from emberwatch_flightsw.timing import FRAME_BUDGET_S

from .console.accounts import add_person, open_session
from .relay import services
from .station.opening import open_database

_STRIP = (
    (Land.TEMPERATE_RAINFOREST, Clouds.LOW, 3),
    (Land.GRASSLAND, Clouds.NONE, 3),
    (Land.URBAN, Clouds.NONE, 2),
    (Land.AGRICULTURAL, Clouds.LOW_MEDIUM, 2),
    (Land.GRASSLAND, Clouds.LOW, 0),
)
"""The frames of a pass from north to south: land, cloud and fires."""
_DOUBTFUL = 3
"""This frame of each pass claims a twilight sun, so that there is always something to review."""
_EASTINGS_M, _NORTHING_M = (560_000, 640_000, 480_000), 5_040_000
_BETWEEN_PASSES_S = 60.0
_DAEMON = 'satellite = "Demo-1"\n[disk]\nring_mb = 800'


def fly_live(http: Address, say: Callable[[str], None]) -> None:
    """Until it is interrupted. It leaves nothing behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="emberwatch-") as scratch,
        services() as (url, _),
    ):
        folder = Path(scratch)
        settings = f'hold_minutes = 5\n[[webhook]]\nname = "fire-service"\nurl = "{url}"'
        with launched(folder, "station", "--link", 0, "--http", http, settings=settings) as station:
            listening = station.next_event("listening")
            with closing(open_database(folder / "station", create=False)) as store, store.writing() as db:
                add_person(db, "demo", "operator", token_urlsafe())
                code = open_session(db, "demo", one_time=True)
            given = "--inbox", folder / "inbox", "--link", listening["link"]
            with launched(folder, "run", *given, settings=_DAEMON) as daemon:
                daemon.next_event("started")
                say(f"The console is at http://{listening['http']}/. Ctrl-C stops it. Sign in once with")
                say(f"http://{listening['http']}/login?code={code}")
                for number, frame in enumerate(_frames(), 1):
                    write_whole({folder / "inbox" / f"frame-{number}.tif": frame_geotiff(frame)})
                    daemon.next_event("frame")
                    if station.process.poll() is not None:
                        raise EmberwatchError("the station has stopped")
                    time.sleep(FRAME_BUDGET_S if number % len(_STRIP) else _BETWEEN_PASSES_S)


def _frames() -> Iterator[Frame]:
    """The tracks repeat, so that fires are seen again."""
    for track in cycle(range(len(_EASTINGS_M))):
        for place, (land, clouds, fires) in enumerate(_STRIP):
            conditions = Conditions(land, clouds, Time.MIDDAY, Season.SUMMER)
            frame = simulate_scene(np.random.default_rng([track, place]), conditions, fires).frame
            if place == _DOUBTFUL:
                frame = replace(frame, sun_elevation_deg=LOWEST_SUN_DEG - 1)
            north_m = _NORTHING_M - place * FRAME_SHAPE[0] * PIXEL_M
            grid = Grid(frame.grid.crs, Affine(PIXEL_M, 0, _EASTINGS_M[track], 0, -PIXEL_M, north_m))
            yield replace(frame, grid=grid, acquired=datetime.now(UTC))
