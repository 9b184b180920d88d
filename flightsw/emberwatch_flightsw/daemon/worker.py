"""The process that touches pixels. Run as a script with its end of a socket, by `crew.Worker`."""

import ctypes
import errno
import gc
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from multiprocessing.connection import Connection
from pathlib import Path

from ..detection.detector import Detector
from ..errors import EmberwatchError, FrameError
from ..frame import Frame
from ..link.packets import MOST_ROWS
from ..monitor.watch import Watch
from ..outputs.rasters import frame_geotiff
from ..readers import read_frame
from .jobs import Crashed, Enlarge, Judge, NoRoom, Ready, Refused, Start, identity_of
from .self_test import built_in_frame, pass_self_test
from .telling import tell_alerts, tell_details, tell_large_chip

_PR_SET_PDEATHSIG = 1


def serve(supervisor: Connection) -> None:
    start: Start = supervisor.recv()
    tempfile.tempdir = str(start.scratch)
    try:
        watch = _warmed_up(start)
    except EmberwatchError as error:
        supervisor.send(Refused(str(error)))
        return
    gc.freeze()  # or a full collection would stall a frame now and then
    supervisor.send(Ready(watch.detector.device, watch.detector.network.sha256))
    while True:
        job: Judge | Enlarge = supervisor.recv()
        try:
            if isinstance(job, Enlarge):
                supervisor.send(tell_large_chip(_read(job.path), job.request))
            else:
                _judge(watch, job, start, supervisor)
        except FrameError as error:
            full = getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            supervisor.send(NoRoom() if full else Refused(str(error).removeprefix(f"{job.path}: ")))


def _judge(watch: Watch, job: Judge, start: Start, supervisor: Connection) -> None:
    """A function of its own, so that a frame's pixels are freed before the next is read."""
    frame = _read(job.path)
    # The new file arrives under an id of its own, so its fires would otherwise be told twice.
    if identity_of(job.path) not in (job.identity, None):
        raise FrameError("it changed while it was read")
    detection = watch.detect(frame)
    supervisor.send(tell_alerts(detection, job, watch.memory()))
    supervisor.send(tell_details(detection, job, start.frames))


def _read(path: Path) -> Frame:
    frame = read_frame(path, band_1=False)
    if max(frame.shape) > MOST_ROWS:
        raise FrameError(f"it has more than the {MOST_ROWS} rows or columns that packets allow; cut it up")
    return frame


def _warmed_up(start: Start) -> Watch:
    """Takes the built-in frame through every library that a real one needs."""
    detector, frame = Detector(start.device, start.model), built_in_frame()
    detection, job = pass_self_test(detector, frame), Judge(Path("self-test"), 0, datetime.now(UTC))
    frame_geotiff(frame)
    tell_alerts(Watch(detector).detect(frame), job, b"")
    tell_details(detection, job, start.frames)
    try:
        return Watch(detector, start.memory)
    except EmberwatchError:  # another release's memory, which ten frames will replace
        return Watch(detector)


def main() -> None:
    # The supervisor says when to stop, and its death is this process's too.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    with suppress(OSError):  # out of memory, the kernel should take this process and not the supervisor
        Path("/proc/self/oom_score_adj").write_text("1000")
    with suppress(EOFError, ConnectionError), Connection(int(sys.argv[1])) as supervisor:
        try:
            serve(supervisor)
        except (EOFError, ConnectionError):
            raise
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            supervisor.send(Crashed(f"{error!r} at {Path(place.filename).name}:{place.lineno}"))


if __name__ == "__main__":
    main()
