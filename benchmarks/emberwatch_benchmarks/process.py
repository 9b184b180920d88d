"""Run as a script, detects in one file as `emberwatch detect` does, and prints its peak memory in bytes."""

import os
import re
import sys
from pathlib import Path
from typing import Literal

from emberwatch_flightsw.cli.main import main


def memory_bytes(measure: Literal["VmRSS", "VmHWM"], pid: int) -> int:
    """Now, or at its peak. For Linux only. `ru_maxrss` will not do, since it inherits the parent's peak."""
    return 1024 * int(re.findall(rf"{measure}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0])


if __name__ == "__main__":
    main(["detect", sys.argv[1], "--out", sys.argv[2], "--device", "cpu"], standalone_mode=False)
    print(memory_bytes("VmHWM", os.getpid()) if sys.platform == "linux" else "unknown")
