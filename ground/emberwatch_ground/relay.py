"""The demonstration's frames through a real daemon, link and station, to a stand-in for the services."""

import json
import shutil
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from emberwatch_flightsw.cli.launch import launched
from emberwatch_flightsw.outputs.whole import write_whole
from emberwatch_flightsw.service.database import snapshot

from .station.exports import export_firms, export_geojson
from .station.schema import SCHEMA


@dataclass(frozen=True)
class Relay:
    incidents: list[dict[str, Any]]
    messages: list[str]
    """CAP, as the webhook got it."""
    first_message_s: float | None
    """From the first frame's arrival in the inbox."""


@contextmanager
def services() -> Iterator[tuple[str, list[tuple[float, bytes]]]]:
    """The address of a webhook on loopback, and what it has been sent, with the monotonic time of each."""
    posts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            posts.append((time.monotonic(), self.rfile.read(int(self.headers.get("Content-Length", 0)))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", posts
        finally:
            server.shutdown()


def relay(frames: Sequence[Path], out: Path) -> Relay:
    """Leaves what the services would have in `out`. Nothing is held, since there is no operator."""
    with TemporaryDirectory(prefix="emberwatch-") as scratch, services() as (url, posts):
        folder = Path(scratch)
        settings = f'hold_minutes = 0\n[[webhook]]\nname = "services"\nurl = "{url}"'
        with launched(folder, "station", "--link", 0, settings=settings) as station:
            link = "--link", station.next_event("listening")["link"]
            with launched(folder, "run", "--inbox", folder / "inbox", *link) as daemon:
                daemon.next_event("started")
                started = time.monotonic()
                for frame in frames:
                    shutil.copy(frame, folder / "inbox")
                    daemon.next_event("frame")
            with launched(folder, "run", "--inbox", folder / "inbox", *link, "--drain") as daemon:
                daemon.next_event("stopped")
        with snapshot(folder / "station" / SCHEMA.file_name) as db:
            files = export_geojson(db, out / "incidents.geojson")[0]
            features = json.loads(*files.values())["features"]
            files |= export_firms(db, out / "firms.csv", simulated=True)[0]
    write_whole(files | {out / f"message-{n:03}.xml": body for n, (_, body) in enumerate(posts, 1)})
    incidents = [feature["properties"] for feature in features]
    return Relay(incidents, [body.decode() for _, body in posts], posts[0][0] - started if posts else None)
