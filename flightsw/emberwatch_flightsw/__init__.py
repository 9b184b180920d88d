"""Flight software: `Detector(device="auto").detect(read_frame(path))`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .detection.alerts import Alert as Alert
    from .detection.detector import Detection as Detection
    from .detection.detector import Detector as Detector
    from .errors import EmberwatchError as EmberwatchError
    from .errors import FrameError as FrameError
    from .frame import Frame as Frame
    from .grid import Grid as Grid
    from .monitor.reasons import Reason as Reason
    from .monitor.reliability import Reliability as Reliability
    from .monitor.watch import Watch as Watch
    from .readers import read_frame as read_frame

# Loaded on first use, so that `emberwatch --help` does not wait for GDAL and ONNX Runtime.
_HOMES = {
    "Alert": ".detection.alerts",
    "Detection": ".detection.detector",
    "Detector": ".detection.detector",
    "EmberwatchError": ".errors",
    "Frame": ".frame",
    "FrameError": ".errors",
    "Grid": ".grid",
    "Reason": ".monitor.reasons",
    "Reliability": ".monitor.reliability",
    "Watch": ".monitor.watch",
    "read_frame": ".readers",
}
__all__ = [
    "Alert",
    "Detection",
    "Detector",
    "EmberwatchError",
    "Frame",
    "FrameError",
    "Grid",
    "Reason",
    "Reliability",
    "Watch",
    "read_frame",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
