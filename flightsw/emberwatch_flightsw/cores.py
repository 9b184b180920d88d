"""What the processor offers."""

import os

STRIP_PIXELS = 1 << 17
"""A pass over a frame goes in strips of this size, so that its steps find their input in cache."""


def usable_cores() -> int:
    """In a container, these may be far fewer than the host's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
