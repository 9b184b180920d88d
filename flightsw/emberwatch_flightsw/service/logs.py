"""One JSON object a line, on standard error."""

import json
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal


def log(event: str, level: Literal["info", "warning", "error"] = "info", **facts: object) -> None:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    line = json.dumps({"time": time, "level": level, "event": event, **facts}, default=str)
    with suppress(OSError):  # a log on a full disk must not stop the work
        sys.stderr.write(line + "\n")
        sys.stderr.flush()
