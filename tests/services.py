"""Real daemons, stations and webhooks on loopback."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

from emberwatch_flightsw.link.keys import KEY_VARIABLE, write_key

COMMAND = str(Path(sys.executable).with_name("emberwatch"))


def until(condition, seconds=60):
    """The condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def query(store, sql, *values):
    with closing(sqlite3.connect(f"{Path(store).as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql, values).fetchall()


class Service:
    """One `emberwatch` process, in a process group of its own."""

    def __init__(self, arguments, log, environment):
        self.log = log
        with log.open("wb") as stream:
            self.process = subprocess.Popen(
                [COMMAND, *map(str, arguments)],
                stdout=stream,
                stderr=stream,
                env=os.environ | environment,
                start_new_session=True,
            )

    def events(self, name):
        lines = self.log.read_text().split("\n")[:-1]
        records = (json.loads(line) for line in lines if line.startswith("{"))
        return [record for record in records if record["event"] == name]

    def wait_for(self, name, many=1):
        def seen():
            ended = self.process.poll() is not None
            found = self.events(name)
            assert len(found) >= many or not ended, self.log.read_text()
            return len(found) >= many and found

        return until(seen)

    def wait(self):
        return self.process.wait(120)

    def stop(self):
        self.process.terminate()
        return self.wait()

    def cut_power(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Site:
    """A folder with a key, in which services run."""

    def __init__(self, folder):
        self.folder, self.services, self._numbers = folder, [], count()
        self.key_file, self.inbox = folder / "link.key", folder / "inbox"
        self.flight, self.ground = folder / "flight", folder / "ground"
        self.store = self.ground / "station.sqlite"
        write_key(self.key_file)
        self.inbox.mkdir()

    def start(self, *arguments, settings="", **environment):
        number = next(self._numbers)
        if settings:
            (path := self.folder / f"settings-{number}.toml").write_text(settings)
            arguments = (*arguments, "--settings", path)
        environment = {KEY_VARIABLE: str(self.key_file)} | environment
        self.services.append(Service(arguments, self.folder / f"{arguments[0]}-{number}.log", environment))
        return self.services[-1]

    def daemon(self, *arguments, **given):
        return self.start(
            "run", "--inbox", self.inbox, "--state", self.flight, "--device", "cpu", *arguments, **given
        )

    def station(self, *arguments, port=0, **given):
        """Listening, with its addresses as `link` and `http`."""
        station = self.start("station", "--state", self.ground, "--link", port, *arguments, **given)
        listening = station.wait_for("listening")[0]
        station.link, station.http = listening["link"], f"http://{listening.get('http')}"
        return station

    def close(self):
        for service in self.services:
            if service.process.poll() is None:
                service.cut_power()


class Webhook(ThreadingHTTPServer):
    """Keeps what it accepts in `bodies`. `answer` gives the status for a body."""

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/cap"
        self.bodies, self.headers, self.answer = [], [], lambda body: 200
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.headers.append(self.headers)
        if (status := self.server.answer(body)) < 300:
            self.server.bodies.append(body)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
