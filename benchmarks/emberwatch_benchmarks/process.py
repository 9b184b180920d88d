"""Run as a script, detects in one file as `emberwatch detect` does, and prints its peak memory in bytes."""

import re
import sys
from pathlib import Path

from emberwatch_flightsw.cli.main import main


def peak_memory_bytes() -> int | None:
    """Known on Linux only. `ru_maxrss` will not do, since it inherits the parent's peak."""
    if sys.platform != "linux":
        return None
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[0])


if __name__ == "__main__":
    main(["detect", sys.argv[1], "--out", sys.argv[2], "--device", "cpu"], standalone_mode=False)
    print(peak_memory_bytes() or "unknown")
