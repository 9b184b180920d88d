"""Runs a daemon or a station as a process of its own, and follows its log."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import EmberwatchError
from ..link.keys import KEY_VARIABLE, write_key


class Launched:
    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        self.process, self._log, self._line = process, log, b""

    def next_event(self, name: str) -> dict[str, Any]:
        """Waits for it. Raises `EmberwatchError` with the process's last line if that ends first."""
        last = b""
        while True:
            ended = self.process.poll() is not None
            self._line += self._log.readline()
            if self._line.endswith(b"\n"):
                last, self._line = self._line, b""
                if last.startswith(b"{") and (record := json.loads(last))["event"] == name:
                    return dict(record)
            elif ended:
                raise EmberwatchError(f"a service ended early: {last.decode(errors='replace').strip()}")
            else:
                time.sleep(0.01)


@contextmanager
def launched(folder: Path, command: str, *arguments: object, settings: str = "") -> Iterator[Launched]:
    """Its state, settings and log go in `folder`, beside a key that all launched there share."""
    key, settings_file, log = (folder / name for name in ("link.key", f"{command}.toml", f"{command}.log"))
    if not key.exists():
        write_key(key)
    settings_file.write_text(settings)
    given = map(str, (command, "--state", folder / command, "--settings", settings_file, *arguments))
    # Everything is on loopback, which a proxy could not reach.
    environment = os.environ | {KEY_VARIABLE: str(key), "no_proxy": "*", "NO_PROXY": "*"}
    with log.open("wb") as written, log.open("rb") as read:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "emberwatch_flightsw", *given],
            stdout=written,
            stderr=written,
            env=environment,
        )
        try:
            yield Launched(process, read)
        finally:
            process.terminate()
            process.wait()
