"""A loaded station's console, while alerts keep arriving: the API's answers, and the map in a browser."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

import numpy as np

from emberwatch_flightsw import EmberwatchError
from emberwatch_flightsw.cli.launch import launched

REQUESTS = 800
ARRIVING_BITS_PER_S = 100_000
"""About 200 alerts a second."""
_PASSWORD = "only for this benchmark"


def time_console(folder: Path) -> tuple[float, float | None]:
    """The API's 95th percentile, and the time until the map is usable if there is a browser, in ms.

    `folder` has a station's store, and a daemon's outbox with the alerts that arrive meanwhile.
    """
    token = _account(folder, "token", "api")
    _account(folder, "add", "soak")
    paths = _requests(folder / "station" / "station.sqlite")
    with launched(folder, "station", "--link", 0, "--http", 0) as station:
        listening = station.next_event("listening")
        link = "--inbox", folder / "inbox", "--link", listening["link"]
        with launched(folder, "run", *link, settings=f"[link]\nbits_per_s = {ARRIVING_BITS_PER_S}") as daemon:
            daemon.next_event("started")
            map_ms, times_ms = _map_ms(f"http://{listening['http']}"), []
            with closing(HTTPConnection(listening["http"])) as client:
                for path in paths:
                    started = perf_counter()
                    client.request("GET", f"/api/{path}", headers={"Authorization": f"Bearer {token}"})
                    body = (response := client.getresponse()).read()
                    times_ms.append(1e3 * (perf_counter() - started))
                    if response.status != 200:
                        raise EmberwatchError(f"/api/{path} failed: {json.loads(body)['detail']}")
    return float(np.percentile(times_ms, 95)), map_ms


def _account(folder: Path, *arguments: str) -> str:
    command = [
        sys.executable,
        "-P",
        "-m",
        "emberwatch_flightsw",
        "account",
        *arguments,
        f"--state={folder / 'station'}",
    ]
    return subprocess.run(command, check=True, capture_output=True, text=True, input=_PASSWORD).stdout.strip()


def _requests(store: Path) -> list[str]:
    """What the pages ask for, equally often, around incidents drawn at random and at every zoom."""
    with closing(sqlite3.connect(store)) as db:
        incidents = db.execute(
            "SELECT id, longitude, latitude FROM incidents WHERE merged_into IS NULL"
        ).fetchall()
    rng, paths = np.random.default_rng(0), list[str]()
    while len(paths) < REQUESTS:
        (number, *centre), zoom = incidents[rng.integers(len(incidents))], rng.integers(3, 15)
        reach = np.array([2, 1.2]) * 360 / 2**zoom
        box = np.clip([centre - reach, centre + reach], (-180, -90), (180, 90))
        view = f"hours=168&bbox={','.join(map(str, box.ravel().tolist()))}"
        paths += [f"map?{view}&zoom={zoom}", f"incidents?{view}&limit=50", f"incidents/EW-{number:06}"]
        paths += ["queue", "status", "satellites"]
    return paths


def _map_ms(base: str) -> float | None:
    """The slowest of three loads with an empty cache, each until it has its list, symbols and tiles."""
    if not (find_spec("playwright") and (chromium := shutil.which("chromium"))):
        return None
    from playwright.sync_api import sync_playwright

    ready = """() => ["#list a", ".leaflet-marker-icon", ".leaflet-tile"]
        .every((one) => document.querySelector(one))
        && !document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded)")"""
    times_ms = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for _ in range(3):
            with browser.new_context(base_url=base, bypass_csp=True) as context:
                context.request.post("/login", form={"name": "soak", "password": _PASSWORD, "next": "/login"})
                page, started = context.new_page(), perf_counter()
                page.goto("/", wait_until="commit")
                page.wait_for_function(ready, polling=20)
                times_ms.append(1e3 * (perf_counter() - started))
    return max(times_ms)
